import type { Language } from "./language.ts";

const found = import.meta.glob<Language>("./*/index.ts", { import: "default", eager: true });

/** How each language's code is run, by the name of its folder. */
export const RUNNERS: ReadonlyMap<string, Language> = new Map(
  Object.entries(found).map(([path, language]) => [path.slice(2, -"/index.ts".length), language]),
);

export function runnerOfPath(path: string): Language | undefined {
  return [...RUNNERS.values()].find(({ sourcePath }) => sourcePath.test(path));
}
