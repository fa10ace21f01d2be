import { languageCalled } from "./index.ts";
import type { Language } from "./language.ts";

const found = import.meta.glob<Language>("./*/index.ts", { import: "default", eager: true });

/** How each language's code is run, by its name. Its folder has that name, or an alias. */
export const RUNNERS: ReadonlyMap<string, Language> = new Map(
  Object.entries(found).map(([path, language]) => {
    const folder = path.slice(2, -"/index.ts".length);
    return [languageCalled(folder) ?? folder, language];
  }),
);

export function runnerOfPath(path: string): Language | undefined {
  return [...RUNNERS.values()].find(({ sourcePath }) => sourcePath.test(path));
}
