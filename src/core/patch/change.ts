import type { Change } from "../record/files.ts";

/** Every path that a change writes, removes or gives another mode. */
export function changedPaths({
  files,
  removed = [],
  executable = {},
  bytes = {},
}: Change): string[] {
  const written = [files, bytes, executable].flatMap((byPath) => Object.keys(byPath));
  return [...new Set([...written, ...removed])];
}

/** The part of a change that concerns some paths. With all of them, it is the change alone. */
export function partOf(change: Change, wanted: (path: string) => boolean = () => true): Change {
  const only = <Value>(byPath: Record<string, Value>): Record<string, Value> =>
    Object.fromEntries(Object.entries(byPath).filter(([path]) => wanted(path)));
  return {
    files: only(change.files),
    removed: change.removed?.filter(wanted),
    executable: change.executable && only(change.executable),
    bytes: change.bytes && only(change.bytes),
  };
}
