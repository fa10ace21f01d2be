import { fromBase64, toBase64 } from "@exodus/bytes/base64.js";
import type { Change, FileFormat, KnownFiles } from "../record/files.ts";
import { Refusal } from "../refusal.ts";
import { blobId } from "./binary-patch.ts";
import { withoutEmptyParts } from "./change.ts";
import { bytesOfText } from "./change-bytes.ts";
import { canEncode, decodeFile, decodeText, PLAIN_FORMAT, storedText } from "./file-format.ts";
import { fileAt } from "./paths.ts";

export interface StoredFile {
  bytes: Uint8Array;
  executable: boolean;
}

/** A tree that is being changed, step by step. It gives the steps as one `Change`. */
export class TreeDraft {
  /** As it is now. */
  readonly tree: Required<KnownFiles>;
  readonly #before: KnownFiles;
  readonly #contents: ReadonlyMap<string, Uint8Array>;
  /** Null for a path that was removed. */
  readonly #touched = new Map<string, StoredFile | null>();

  /** `contents` has the bytes of binary files, which a record does not hold. */
  constructor(before: KnownFiles, contents: ReadonlyMap<string, Uint8Array> = new Map()) {
    const { files, formats, binaries } = before;
    this.tree = { files: { ...files }, formats: { ...formats }, binaries: { ...binaries } };
    this.#before = before;
    this.#contents = contents;
  }

  has(path: string): boolean {
    return isIn(this.tree, path);
  }

  read(path: string): StoredFile {
    const touched = this.#touched.get(path);
    if (touched) return touched;
    const text = fileAt(this.tree.files, path);
    const bytes =
      text === undefined ? this.#contents.get(path) : bytesOfText(this.tree, path, text);
    if (bytes && this.has(path)) return { bytes, executable: isExecutable(this.tree, path) };
    const cause = this.has(path) ? "is binary or very large" : "is not among the files";
    throw new Refusal("patch_misfit", `The change needs ${path}, which ${cause}.`);
  }

  write(path: string, bytes: Uint8Array, executable = isExecutable(this.tree, path)): void {
    this.remove(path);
    this.#touched.set(path, { bytes, executable });
    const decoded = decodeFile(bytes, executable);
    if (decoded) this.#hold(path, decoded.text, decoded.format);
    else this.tree.binaries[path] = { id: blobId(bytes), executable };
  }

  /** In the file's own encoding and line ends. Throws `Unwritable`. */
  writeText(path: string, text: string): void {
    const bytes = bytesOfText(this.tree, path, text);
    const executable = isExecutable(this.tree, path);
    const format = fileAt(this.tree.formats, path) ?? PLAIN_FORMAT;
    const { oddLines, lineEnd } = decodeText(
      storedText(text, format, fileAt(this.tree.files, path)),
    ).format;
    this.remove(path);
    this.#touched.set(path, { bytes, executable });
    this.#hold(path, text, {
      ...format,
      ...(text.includes("\n") && { lineEnd, oddLines }),
      executable,
    });
  }

  remove(path: string): void {
    this.#touched.set(path, null);
    for (const byPath of Object.values(this.tree)) delete byPath[path];
  }

  setMode(path: string, executable: boolean): void {
    if (executable !== isExecutable(this.tree, path) || !this.has(path)) {
      this.write(path, this.read(path).bytes, executable);
    }
  }

  apply({ files, removed = [], executable = {}, bytes = {} }: Change): this {
    for (const path of removed) this.remove(path);
    for (const [path, text] of Object.entries(files)) {
      if (!Object.hasOwn(bytes, path)) this.writeText(path, text);
    }
    for (const [path, text] of Object.entries(bytes)) this.write(path, fromBase64(text));
    for (const [path, mode] of Object.entries(executable)) this.setMode(path, mode);
    return this;
  }

  /** Only what differs from the tree that it began as. */
  change(): Change {
    const before = this.#before;
    const change: Required<Change> = { files: {}, removed: [], executable: {}, bytes: {} };
    for (const [path, file] of this.#touched) {
      if (!file) {
        if (isIn(before, path)) change.removed.push(path);
        continue;
      }
      this.#checkPlace(path);
      const changesMode = file.executable !== isExecutable(before, path);
      if (changesMode) change.executable[path] = file.executable;
      const text = fileAt(this.tree.files, path);
      if (text === undefined) {
        const isSame = fileAt(before.binaries ?? {}, path)?.id === blobId(file.bytes);
        if (!isSame || changesMode) change.bytes[path] = toBase64(file.bytes);
        continue;
      }
      const follows = this.#follows(path, text, file.bytes);
      if (!follows) change.bytes[path] = toBase64(file.bytes);
      if (!follows || text !== fileAt(before.files, path)) change.files[path] = text;
    }
    return withoutEmptyParts(change);
  }

  #hold(path: string, text: string, format: FileFormat): void {
    this.tree.files[path] = text;
    this.tree.formats[path] = format;
  }

  /** Whether the text, stored as the file was before, gives these bytes. */
  #follows(path: string, text: string, bytes: Uint8Array): boolean {
    const { encoding } = fileAt(this.#before.formats, path) ?? PLAIN_FORMAT;
    if (!canEncode(text, encoding)) return false;
    const implied = bytesOfText(this.#before, path, text);
    return implied.length === bytes.length && implied.every((byte, at) => byte === bytes[at]);
  }

  #checkPlace(path: string): void {
    if (isIn(this.#before, path)) return;
    const clash = Object.keys({ ...this.tree.files, ...this.tree.binaries }).find(
      (other) => other.startsWith(`${path}/`) || path.startsWith(`${other}/`),
    );
    if (clash === undefined) return;
    const cause = `The change makes ${path} while ${clash} is still there, and one name cannot be both a file and a folder.`;
    throw new Refusal("bad_path", `${cause} Delete or rename ${clash} too.`);
  }
}

function isIn({ files, binaries = {} }: KnownFiles, path: string): boolean {
  return Object.hasOwn(files, path) || Object.hasOwn(binaries, path);
}

export function isExecutable({ formats, binaries = {} }: KnownFiles, path: string): boolean {
  return (fileAt(formats, path) ?? fileAt(binaries, path))?.executable ?? false;
}
