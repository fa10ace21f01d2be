import type { Files } from "../../core/record/files.ts";
import type { ChangedCode } from "../../core/source/changed-code.ts";
import { indentOf } from "../../core/source/lines.ts";
import { sourceLanguage } from "../../languages/index.ts";
import { faultIn } from "../../languages/faults.ts";

/** What a planted fault says. */
export const FAULT_TEXT = "plantedfault";

/** The changed files, made to fail wherever this code is reached. Empty where no fault can be planted. */
export function withFaults(files: Files, changed: ChangedCode[]): Files {
  const faulty: Files = {};
  for (const [path, own] of Map.groupBy(changed, (code) => code.path)) {
    const fault = faultIn(sourceLanguage(path, files[path]) ?? "");
    const places = new Set(
      own.flatMap(({ shownBy }) => shownBy.flatMap(({ insertAt }) => insertAt ?? [])),
    );
    if (!fault || places.size === 0) continue;
    faulty[path] = (files[path] ?? "")
      .split("\n")
      .flatMap((line, index) => (places.has(index + 1) ? [indentOf(line) + fault, line] : line))
      .join("\n");
  }
  return faulty;
}
