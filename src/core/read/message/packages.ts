import { languageOf } from "../../../languages/index.ts";
import type { Files } from "../../record/files.ts";
import { analysisOf } from "../../../languages/syntaxes.ts";

const TEST_RUNNERS = /^(?:_?pytest|vitest|jest|mocha|@jest\/globals)$/;
/** Almost always a file that the user did not paste. A stranger's package of that name must not stand in. */
const HOMEMADE =
  /^(?:app|common|constants|core|helpers?|lib|main|models?|my_?\w*|settings|solution|src|tests?|utils?|your_?\w*)$/;

/** What the code imports from outside the standard library and itself, by install name. */
export function packagesOf(fileSets: Files[], asked = { language: "", prose: "" }): string[] {
  const files = fileSets.flatMap((set) => Object.entries(set));
  const own = new Set(files.flatMap(([path]) => path.replace(/\.py$/, "").split("/")));
  const packages = new Set(analysisOf(asked.language)?.modules.askedFor(asked.prose));
  for (const [path, source] of files) {
    const modules = analysisOf(languageOf(path) ?? "")?.modules;
    if (!modules) continue;
    for (const name of modules.impliedBy(source)) packages.add(name);
    if (!/import|require/.test(source)) continue;
    for (const module of modules.importedBy(source)) {
      const name = modules.packageOf(module);
      if (!name || own.has(name) || modules.isStandard(name)) continue;
      if (TEST_RUNNERS.test(name) || HOMEMADE.test(name)) continue;
      packages.add(modules.installName?.(name) ?? name);
    }
  }
  return [...packages].sort();
}
