import { type ZippableFile, zipSync } from "fflate";
import type { CaseRequest } from "../../src/core/api/cases.ts";
import { PROJECT_LIMITS } from "../../src/core/api/projects.ts";
import { CODECS, decodeFile, storedText } from "../../src/core/patch/file-format.ts";
import type { Files } from "../../src/core/record/files.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { select } from "../../src/core/upload/selection.ts";
import { megabytes } from "../../src/core/upload/source.ts";

/** What a set of files travels as: text in the case itself, or an archive that becomes a project. */
export type Parcel =
  | { files: Files; formats: CaseRequest["formats"] }
  | { name: string; archive: Blob; count: number; folder?: string };

const ARCHIVE = /\.(zip|tar|tar\.gz|tgz)$/i;
/** A project's own settings say how its tests run, so files that come with one are a project. */
const MANIFEST = /^(package\.json|pyproject\.toml|setup\.py|go\.mod|requirements\.txt)$/;
const LOOSE = { files: 20, bytes: 300_000 };

/** A zip keeps a Unix mode in the upper half of a member's attributes. */
const EXECUTABLE = { os: 3, attrs: 0o100755 * 2 ** 16 };

/** A browser cannot see a file's mode, so this asks what the kernel would: is it a script or a binary? */
function isProgram(bytes: Uint8Array): boolean {
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  return start.startsWith("#!") || start === "\x7FELF";
}

/** A dropped file has a `path`, and one from the folder picker a `webkitRelativePath`. */
function pathOf(file: File & { path?: string }): string {
  return (file.webkitRelativePath || file.path || file.name).replace(/^\.?\//, "");
}

/** Loose files as they were when they were chosen. */
export function asFiles({
  files = {},
  formats = {},
}: Pick<CaseRequest, "files" | "formats">): File[] {
  return Object.entries(files).map(([name, text]) => {
    const bytes = CODECS[formats[name]?.encoding ?? "utf-8"].encode(text);
    return new File([Uint8Array.from(bytes)], name);
  });
}

function isArchive(file: File): boolean {
  return ARCHIVE.test(file.name) && !pathOf(file).includes("/");
}

/** The one folder that holds all of the files, if there is one. */
export function folderOf(files: File[]): string | undefined {
  const [folder, ...others] = new Set(files.map((file) => pathOf(file).replace(/\/.*/, "/")));
  return others.length === 0 && folder?.endsWith("/") ? folder.slice(0, -1) : undefined;
}

/**
 * The bytes to send, by the server's own rules. What it would leave out travels as an empty file, so
 * that it is named and its contents stay here.
 */
async function contentsOf(chosen: File[]): Promise<Map<string, Uint8Array>> {
  const bytesOf = async (file: File): Promise<Uint8Array> =>
    new Uint8Array(await file.arrayBuffer());
  // Sizes are left for later, since those of ignored files count for nothing.
  const entries = chosen.map((file) => ({
    path: pathOf(file),
    kind: "file" as const,
    bytes: 0,
    executable: false,
    read: () => bytesOf(file),
  }));
  const { kept, leftOut } = await select({ origin: "files", entries: () => entries });
  const files = chosen.filter((_, index) => kept.has(index));
  if (files.reduce((sum, file) => sum + file.size, 0) > PROJECT_LIMITS.uploadBytes) {
    const message = `These files come to over ${megabytes(PROJECT_LIMITS.uploadBytes)}, without those that are ignored. Add the large ones to .gitignore, or attach a smaller folder.`;
    throw new Refusal("too_large", message);
  }
  const contents = new Map<string, Uint8Array>();
  for (const file of files) contents.set(pathOf(file), await bytesOf(file));
  // A virtual environment is known by this file, and any other folder by its name.
  for (const { path } of leftOut)
    contents.set(path.replace(/\/$/, "/pyvenv.cfg"), new Uint8Array());
  return contents;
}

/** With `isAddition`, files that are to join a project. */
export async function packFiles(chosen: File[], isAddition: boolean): Promise<Parcel> {
  const packed = chosen.find(isArchive);
  if (packed && (chosen.length > 1 || isAddition)) {
    const message = "An archive is a whole project. Remove what is attached, and attach it alone.";
    throw new Refusal("mixed_files", message);
  }
  if (packed) return { name: packed.name.replace(ARCHIVE, ""), archive: packed, count: 1 };

  const contents = await contentsOf(chosen);
  const paths = [...contents.keys()];
  const total = contents.values().reduce((sum, bytes) => sum + bytes.length, 0);
  const loose =
    !isAddition &&
    paths.length <= LOOSE.files &&
    total <= LOOSE.bytes &&
    !paths.some((path) => path.includes("/") || MANIFEST.test(path));
  if (loose) {
    const files: Files = {};
    const formats: CaseRequest["formats"] = {};
    for (const [path, bytes] of contents) {
      const file = decodeFile(bytes);
      if (!file) continue;
      files[path] = storedText(file.text, file.format);
      formats[path] = { encoding: file.format.encoding };
    }
    if (Object.keys(files).length === paths.length) return { files, formats };
  }
  // Not compressed: the page would freeze for longer than the upload takes.
  const members = [...contents].map(([path, bytes]): [string, ZippableFile] => [
    path,
    [bytes, isProgram(bytes) ? EXECUTABLE : {}],
  ]);
  const archive = new Blob([zipSync(Object.fromEntries(members), { level: 0 })]);
  const folder = folderOf(chosen);
  return {
    name: folder ?? paths[0]?.split("/")[0] ?? "files",
    archive,
    count: paths.length,
    folder,
  };
}
