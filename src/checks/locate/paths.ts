function sharedParts(a: string[], b: string[]): number {
  let count = 0;
  while (count < a.length && a.at(-1 - count) === b.at(-1 - count)) count++;
  return count;
}

/**
 * The project's file that a path from the user's machine stands for: the one with the longest
 * ending in common, and of those the nearest to the root.
 */
export function resolvePath(written: string, paths: string[]): string | undefined {
  const parts = written.split(/[\\/]/);
  const installed = /(site|dist)-packages|node_modules|[\\/]lib[\\/]python\d|^node:/i.test(written);
  const name = parts.at(-1) ?? "";
  const matches = paths
    .filter((path) => path.endsWith(name))
    .map((path) => ({ path, shared: sharedParts(parts, path.split("/")) }))
    // A library's file may share its name with one of the project's, but not its folder too.
    .filter(({ shared }) => shared >= (installed ? 2 : 1));
  return matches.sort((a, b) => b.shared - a.shared || a.path.length - b.path.length)[0]?.path;
}

/** The project's files that a text names. */
export function pathsNamedIn(text: string, paths: string[]): string[] {
  const written = new Set(text.match(/(?<![\p{L}\p{N}_./\\-])[\p{L}\p{N}_./\\-]+\.[a-z]\w*/giu));
  return [...written].slice(0, 100).flatMap((path) => resolvePath(path, paths) ?? []);
}
