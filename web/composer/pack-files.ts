import { type ZippableFile, zipSync } from "fflate";
import type { CaseRequest } from "../../src/core/api/cases.ts";
import { CODECS, decodeFile, storedText } from "../../src/core/patch/file-format.ts";
import type { Files } from "../../src/core/record/files.ts";
import { Refusal } from "../../src/core/refusal.ts";

/** What a set of files travels as: text in the case itself, or an archive that becomes a project. */
export type Parcel =
  { files: Files; formats: CaseRequest["formats"] } | { name: string; archive: Blob };

const ARCHIVE = /\.(zip|tar|tar\.gz|tgz)$/i;
const NEVER_SENT = /(^|\/)(\.git|node_modules|\.venv|__pycache__)\//;
/** A project's own settings say how its tests run, so files that come with one are a project. */
const MANIFEST = /^(package\.json|pyproject\.toml|setup\.py|go\.mod|requirements\.txt)$/;
const LOOSE = { files: 20, bytes: 300_000 };
/** The server's limit on an upload. Packing more than that would only fill the browser's memory. */
const MOST_BYTES = 250 * 1024 * 1024;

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

export async function packFiles(chosen: File[]): Promise<Parcel> {
  const packed = chosen.find((file) => ARCHIVE.test(file.name) && !pathOf(file).includes("/"));
  if (packed && chosen.length > 1) {
    throw new Refusal(
      "mixed_files",
      "An archive is a whole project. Attach it with no other files.",
    );
  }
  if (packed) return { name: packed.name.replace(ARCHIVE, ""), archive: packed };

  const kept = chosen.filter((file) => !NEVER_SENT.test(pathOf(file)));
  const total = kept.reduce((sum, file) => sum + file.size, 0);
  if (total > MOST_BYTES) {
    throw new Refusal(
      "too_large",
      "These files come to over 250 MB. Attach an archive made by git archive, or a smaller folder.",
    );
  }
  const contents = new Map<string, Uint8Array>();
  for (const file of kept) contents.set(pathOf(file), new Uint8Array(await file.arrayBuffer()));

  const paths = [...contents.keys()];
  const folder = paths.find((path) => path.includes("/"))?.split("/")[0];
  const loose =
    !folder &&
    paths.length <= LOOSE.files &&
    total <= LOOSE.bytes &&
    !paths.some((path) => MANIFEST.test(path));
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
  return { name: folder ?? paths[0] ?? "files", archive };
}
