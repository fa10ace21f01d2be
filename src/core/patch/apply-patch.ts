import type { Files, LeftOut } from "../record/files.ts";
import { Refusal } from "../refusal.ts";
import { applyBinary, blobId } from "./binary-patch.ts";
import { applyEdit, type Edit, sideOf } from "./edit.ts";
import { applyExactly } from "./exact-hunks.ts";
import type { Encoding } from "./file-format.ts";
import { fileAt, isSafePath, knownPath } from "./paths.ts";
import { type FileDiff, readDiff } from "./read-diff.ts";
import type { TreeDraft } from "./tree-draft.ts";

export interface PatchRules {
  /** For a user's patch: its own encoding. It is applied byte for byte wherever it fits that way. */
  exactIn?: Encoding;
  /** Why a change to this path cannot be carried. */
  leftOutAt?: (path: string) => LeftOut | undefined;
}

const SPECIAL_MODES: Record<string, LeftOut["reason"]> = { 120000: "link", 160000: "submodule" };
const NOTHING = new Uint8Array();

/** Applies a diff in any of git's forms to the draft. Gives the parts of it that cannot be carried. */
export function applyPatch(draft: TreeDraft, patch: string, rules: PatchRules = {}): LeftOut[] {
  const { files } = readDiff(patch);
  if (files.length === 0) {
    throw new Refusal(
      "patch_unreadable",
      "The patch has no changed lines. Send a unified diff, as `git diff` prints it.",
    );
  }
  const leftOut = new Map(files.map((file) => [file, whyLeftOut(file, rules)]));
  const carried = files.filter((file) => !leftOut.get(file));
  for (const commit of Map.groupBy(carried, (file) => file.commit).values()) {
    moveFiles(draft, commit);
    for (const file of commit) if (file.action !== "delete") changeFile(draft, file, rules);
  }
  return [...leftOut.values()].filter((each) => each !== undefined);
}

export function whyLeftOut(file: FileDiff, { leftOutAt }: PatchRules = {}): LeftOut | undefined {
  const { path, from, mode = "", oldMode = "", binary, action } = file;
  if (path === null) return undefined;
  const reason = fileAt(SPECIAL_MODES, mode) ?? fileAt(SPECIAL_MODES, oldMode);
  if (reason) return { path, reason };
  const fixed = leftOutAt?.(path) ?? (from === undefined ? undefined : leftOutAt?.(from));
  return (
    fixed ?? (binary?.length === 0 && action !== "delete" ? { path, reason: "absent" } : undefined)
  );
}

/** As in git, every source is read before anything moves, so two files can swap names. */
function moveFiles(draft: TreeDraft, files: FileDiff[]): void {
  const moves = files.flatMap(({ from, path }) =>
    from === undefined ? [] : [{ to: checked(path), ...draft.read(checked(from)) }],
  );
  for (const file of files) {
    if (file.action === "rename") draft.remove(checked(file.from));
    if (file.action === "delete") draft.remove(deletedPath(draft, file));
  }
  for (const { to, bytes, executable } of moves) {
    if (draft.has(to)) {
      const cause = `The change moves a file to ${to}, which exists.`;
      throw new Refusal("patch_misfit", `${cause} Delete that file too, or choose another name.`);
    }
    draft.write(to, bytes, executable);
  }
}

/** A path with other leading folders counts only where the diff shows that file's very text. */
function deletedPath(draft: TreeDraft, { path, edits }: FileDiff): string {
  if (draft.has(checked(path))) return checked(path);
  const known = knownPath(draft.tree.files, checked(path));
  const shown = edits.flatMap((edit) => sideOf(edit, "old")).join("\n");
  if (known !== null && draft.tree.files[known]?.replace(/\n$/, "") === shown) return known;
  const cause = `The change deletes ${path}, which is not among the files.`;
  throw new Refusal("patch_misfit", `${cause} Send the file with it, or correct the path.`);
}

function changeFile(draft: TreeDraft, file: FileDiff, { exactIn }: PatchRules): void {
  const { action, path, binary, mode, hunks, edits } = file;
  if (action === "add" && exactIn) draft.write(checked(path), NOTHING);
  else if (action === "add") draft.writeText(checked(path), "");
  if (binary) draft.write(checked(path), binaryResult(draft, file));
  else if (hunks.length > 0) {
    const encoding = path === null ? undefined : fileAt(draft.tree.formats, path)?.encoding;
    // A patch in UTF-8 may have been typed or pasted, and then means characters and not bytes.
    const meansBytes = exactIn === "latin1" ? encoding !== undefined : encoding === "utf-8";
    const exact =
      exactIn && meansBytes && applyExactly(draft.read(checked(path)).bytes, hunks, exactIn);
    if (exact) draft.write(checked(path), exact);
    else draft.apply({ files: applyEdits(draft.tree.files, edits) });
  }
  if (mode !== undefined) draft.setMode(checked(path), isExecutableMode(mode));
}

export function isExecutableMode(mode: string): boolean {
  return (Number.parseInt(mode, 8) & 0o100) !== 0;
}

function binaryResult(
  draft: TreeDraft,
  { path, binary = [], oldId = "", action }: FileDiff,
): Uint8Array {
  const old = (): Uint8Array => draft.read(checked(path)).bytes;
  const fits = action === "add" || blobId(old()).startsWith(oldId);
  const result = fits ? applyBinary(binary, old) : null;
  if (result) return result;
  const cause = fits ? "is damaged" : "was made for other contents";
  const remedy = "Make it again with `git diff --binary`, against the file as it is now.";
  throw new Refusal("patch_misfit", `The binary patch for ${path} ${cause}. ${remedy}`);
}

function checked(path: string | null | undefined): string {
  if (path && isSafePath(path)) return path;
  throw new Refusal(
    "unsafe_path",
    `The path "${path ?? ""}" leaves the project. Use a path relative to its root.`,
  );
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
  if (chosen !== null) checked(chosen);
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
