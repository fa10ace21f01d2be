import type { Files } from "../record/files.ts";
import { Refusal } from "../refusal.ts";
import { applyEdit, type Edit, sideOf } from "./edit.ts";
import { fileAt, isSafePath, knownPath } from "./paths.ts";
import { readDiff } from "./read-diff.ts";

/** Applies a unified diff, and gives the files that it changed or added. */
export function applyPatch(files: Files, patch: string): Files {
  const { edits, created, unsupported } = readDiff(patch);
  if (unsupported !== null) {
    throw new Refusal(
      "patch_unsupported",
      `A patch can change and add text files only, and this one has "${unsupported.slice(0, 80)}". Send the changed files whole.`,
    );
  }
  if (edits.length === 0) {
    throw new Refusal(
      "patch_unreadable",
      "The patch has no changed lines. Send a unified diff, as `git diff` prints it.",
    );
  }
  return applyEdits({ ...files, ...Object.fromEntries(created.map((path) => [path, ""])) }, edits);
}

/** All of the edits apply, or a Refusal names the first that does not. */
export function applyEdits(files: Files, edits: Edit[]): Files {
  const current = { ...files };
  const moved = new Map<string, number>();
  for (const edit of edits) {
    const path = pathFor(edit, current);
    const text = fileAt(current, path) ?? "";
    // Line numbers count in the file as it was before the earlier hunks.
    const shift = moved.get(path) ?? 0;
    const result = applyEdit(
      text,
      edit.line === undefined ? edit : { ...edit, line: edit.line + shift },
    );
    if ("misfit" in result) throw misfit(edit, path, result.misfit);
    current[path] = result.text;
    moved.set(path, shift + sideOf(edit, "new").length - sideOf(edit, "old").length);
  }
  return Object.fromEntries(
    Object.entries(current).filter(([path, text]) => text !== fileAt(files, path)),
  );
}

function pathFor(edit: Edit, files: Files): string {
  const { path } = edit;
  const onlyAdds = sideOf(edit, "old").length === 0;
  const known = path === null ? null : knownPath(files, path);
  const chosen = onlyAdds && edit.line === undefined ? (path ?? known) : (known ?? path);
  if (chosen !== null && !isSafePath(chosen)) {
    throw new Refusal(
      "unsafe_path",
      `The path "${chosen}" leaves the project. Use a path relative to its root.`,
    );
  }
  if (chosen !== null && (known !== null || onlyAdds)) return chosen;
  // Pasted code has a name of our choosing, which a patch cannot know.
  const paths = Object.keys(files);
  const fitting = paths.filter(
    (each) => paths.length === 1 || (path === null && "text" in applyEdit(files[each] ?? "", edit)),
  );
  if (fitting.length === 1 && fitting[0] !== undefined) return fitting[0];
  const cause =
    path === null
      ? "does not say which file it changes"
      : `changes ${path}, which is not among the files`;
  throw new Refusal(
    "patch_misfit",
    `The patch's ${edit.title} ${cause}. Send the file with it, or correct the path.`,
  );
}

function misfit(edit: Edit, path: string, kind: "absent" | "ambiguous"): Refusal {
  const first = sideOf(edit, "old").find((line) => line.trim() !== "") ?? "";
  const cause =
    kind === "absent"
      ? "are not in the file. Make the patch against the file as it is now."
      : "are in the file more than once. Add the lines around them.";
  return new Refusal(
    "patch_misfit",
    `The patch's ${edit.title} does not fit ${path}: the lines from "${first.trim().slice(0, 80)}" ${cause}`,
  );
}
