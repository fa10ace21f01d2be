import { structuredPatch } from "diff";
import type { Change, KnownFiles } from "../record/files.ts";
import { binaryPatch, blobId, type GitBlob } from "./binary-patch.ts";
import { bytesAfter, bytesOfText } from "./change-bytes.ts";
import { effectsOf } from "./effects.ts";
import { textIn } from "./file-format.ts";
import { fileAt, quotePath } from "./paths.ts";
import { isExecutable } from "./tree-draft.ts";

interface Side extends GitBlob {
  path: string;
  executable: boolean;
}

/**
 * A patch that `git apply` accepts on the user's own bytes. It names a mode only where that changes,
 * and a file that is not UTF-8 is in git's binary form, so the patch itself is always UTF-8.
 */
export function makePatch(
  before: KnownFiles,
  change: Change,
  { context = 3, namesRenames = true, pathOf = (path: string): string => path } = {},
): string {
  const written = bytesAfter(change, before);

  function oldSide(path: string): Side {
    const text = fileAt(before.files, path);
    const bytes = text === undefined ? undefined : bytesOfText(before, path, text);
    const id = bytes ? blobId(bytes) : (fileAt(before.binaries ?? {}, path)?.id ?? "");
    return { path: pathOf(path), id, bytes, executable: isExecutable(before, path) };
  }

  function newSide(path: string): Side {
    const bytes = written.get(path);
    const executable = fileAt(change.executable ?? {}, path) ?? isExecutable(before, path);
    return bytes
      ? { path: pathOf(path), id: blobId(bytes), bytes, executable }
      : { ...oldSide(path), executable };
  }

  return effectsOf(before, change)
    .flatMap(({ path, from, to }) =>
      namesRenames || from === undefined || to === undefined || from === to
        ? [{ path, from, to }]
        : [
            { path: from, from, to: undefined },
            { path, from: undefined, to },
          ],
    )
    .map(({ path, from, to }) =>
      filePatch(
        pathOf(path),
        from === undefined ? undefined : oldSide(from),
        to === undefined ? undefined : newSide(to),
        context,
      ),
    )
    .join("");
}

function filePatch(
  path: string,
  before: Side | undefined,
  after: Side | undefined,
  context: number,
): string {
  const [oldName, newName] = [quotePath(`a/${before?.path ?? path}`), quotePath(`b/${path}`)];
  const textOf = (side: Side | undefined): string | null =>
    side ? (side.bytes ? textIn("utf-8", side.bytes) : null) : "";
  const [oldText, newText] = [textOf(before), textOf(after)];
  let body = "";
  if (oldText === null || newText === null) {
    if (before?.id !== after?.id) body = binaryPatch(before, after);
  } else if (oldText !== newText) {
    body = textPatch(
      before ? oldName : "/dev/null",
      after ? newName : "/dev/null",
      oldText,
      newText,
      context,
    );
  }
  const rest = headers(before, after) + body;
  return rest && `diff --git ${oldName} ${newName}\n${rest}`;
}

function headers(before: Side | undefined, after: Side | undefined): string {
  const mode = (side: Side | undefined): string => (side?.executable ? "100755" : "100644");
  if (!before) return `new file mode ${mode(after)}\n`;
  if (!after) return `deleted file mode ${mode(before)}\n`;
  const modes = `old mode ${mode(before)}\nnew mode ${mode(after)}\n`;
  const names = `rename from ${quotePath(before.path)}\nrename to ${quotePath(after.path)}\n`;
  return (mode(before) === mode(after) ? "" : modes) + (before.path === after.path ? "" : names);
}

function textPatch(
  oldName: string,
  newName: string,
  before: string,
  after: string,
  context: number,
): string {
  // A tab marks the end of a name that has spaces.
  const ended = (name: string): string => (name.includes(" ") ? `${name}\t` : name);
  const range = (start: number, count: number): string =>
    `${count === 0 ? start - 1 : start},${count}`;
  const { hunks } = structuredPatch("", "", before, after, "", "", { context });
  const lines = hunks.flatMap((hunk) => [
    `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
    ...hunk.lines,
  ]);
  return `--- ${ended(oldName)}\n+++ ${ended(newName)}\n${lines.join("\n")}\n`;
}
