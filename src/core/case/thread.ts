// A follow-up starts from its parent's result, and its user still has the files that they brought.
import { changedPaths } from "../patch/change.ts";
import { TreeDraft } from "../patch/tree-draft.ts";
import type { Earlier } from "../record/event.ts";
import type { Change, KnownFiles } from "../record/files.ts";
import type { CaseState } from "./state.ts";

function only(
  { files, formats, binaries = {} }: KnownFiles,
  isWanted: (path: string) => boolean,
): Required<KnownFiles> {
  const part = <Value>(byPath: Record<string, Value>): Record<string, Value> =>
    Object.fromEntries(Object.entries(byPath).filter(([path]) => isWanted(path)));
  return { files: part(files), formats: part(formats), binaries: part(binaries) };
}

/** The user's files as they were before the thread's first case, as far as any case opened them. */
export function broughtFiles(state: CaseState): KnownFiles {
  const { earlier } = state.opening;
  if (!earlier) return state;
  const touched = new Set(changedPaths(earlier.change));
  const rest = only(state, (path) => !touched.has(path));
  return {
    files: { ...rest.files, ...earlier.before.files },
    formats: { ...rest.formats, ...earlier.before.formats },
    binaries: { ...rest.binaries, ...earlier.before.binaries },
  };
}

/** All that the thread does to `broughtFiles`, if this case ends in this change. */
export function changeSinceStart(state: CaseState, change: Change): Change {
  const { earlier } = state.opening;
  if (!earlier) return change;
  return new TreeDraft(broughtFiles(state)).apply(earlier.change).apply(change).change();
}

/** What a follow-up keeps of the cases before it. Undefined where they changed nothing. */
export function earlierOf(before: KnownFiles, change: Change): Earlier | undefined {
  const touched = new Set(changedPaths(change));
  if (touched.size === 0) return undefined;
  return { before: only(before, (path) => touched.has(path)), change };
}
