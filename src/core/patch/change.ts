import type { Change } from "../record/files.ts";
import { fileAt } from "./paths.ts";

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
  return withoutEmptyParts({
    files: only(change.files),
    removed: change.removed?.filter(wanted),
    executable: change.executable && only(change.executable),
    bytes: change.bytes && only(change.bytes),
  });
}

/** One change that does the first and then the second, where both store text as the tree before them does. */
export function compose(first: Change, second: Change): Change {
  const written = new Set([...Object.keys(second.files), ...Object.keys(second.bytes ?? {})]);
  const gone = new Set(second.removed);
  const kept = partOf(first, (path) => !gone.has(path) && !written.has(path));
  const modes = partOf(first, (path) => !gone.has(path)).executable;
  return withoutEmptyParts({
    files: { ...kept.files, ...second.files },
    removed: [...(kept.removed ?? []), ...gone],
    executable: { ...modes, ...second.executable },
    bytes: { ...kept.bytes, ...second.bytes },
  });
}

export function withoutEmptyParts({
  files,
  removed = [],
  executable = {},
  bytes = {},
}: Change): Change {
  return {
    files,
    ...(removed.length > 0 && { removed }),
    ...(Object.keys(executable).length > 0 && { executable }),
    ...(Object.keys(bytes).length > 0 && { bytes }),
  };
}

/** The text that a change writes at a path. A binary file reads as empty. */
export function textOf({ files, bytes = {} }: Change, path: string): string | undefined {
  return fileAt(files, path) ?? (Object.hasOwn(bytes, path) ? "" : undefined);
}
