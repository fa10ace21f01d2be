import type { Editing } from "../../../languages/analysis.ts";
import { indentOf, isBlank } from "../../source/lines.ts";
import { analysisOf } from "../../../languages/syntaxes.ts";
import { outline } from "../../source/definitions.ts";
import type { Statement } from "../../source/statement.ts";

/** One level of indentation, as the first block shows it. */
function indentUnit(source: string): string | null {
  const lines = source.split("\n").filter((line) => !isBlank(line));
  for (const [index, line] of lines.entries()) {
    const [outer, inner] = [indentOf(line), indentOf(lines[index + 1] ?? "")];
    const opens = /^\s*(async |export )*(def|class|function|const|if|for|while)\b.*[:{]\s*$/.test(
      line,
    );
    if (opens && inner.length > outer.length && inner.startsWith(outer))
      return inner.slice(outer.length);
  }
  return null;
}

/** Indents code with the tabs or spaces that the model file uses. */
export function indentedLike({ linesInStrings }: Editing, code: string, model: string): string {
  const [from, to] = [indentUnit(code), indentUnit(model)];
  if (from === null || to === null || from === to) return code;
  const fixed = linesInStrings(code);
  const converted = code.split("\n").map((line, index) => {
    let depth = 0;
    while (line.startsWith(from, depth * from.length)) depth++;
    return fixed.has(index + 1) ? line : to.repeat(depth) + line.slice(depth * from.length);
  });
  return converted.join("\n");
}

/** The members that code has if it is put into a class, in which even a call of `super` parses. */
export function membersIn(language: string, code: string): Statement[] {
  const editing = analysisOf(language)?.editing;
  return (editing && outline(language, inClass(editing, "_", "Object", code))[0]?.members) ?? [];
}

/** Puts methods into a class, where they parse. */
export function inClass(editing: Editing, name: string, base: string, methods: string): string {
  const wrap = (body: string): string => editing.asClass(name, base, body);
  if (indentOf(methods) !== "") return wrap(methods);

  const fixed = editing.linesInStrings(editing.isIndented ? `\n${methods}` : wrap(methods));
  const margins = methods
    .split("\n")
    .filter((line, index) => /^\s+[^\s*]/.test(line) && !fixed.has(index + 2))
    .map(indentOf);
  const [unit = "    "] = margins.sort((a, b) => a.length - b.length);
  const lines = methods
    .split("\n")
    .map((line, index) => (isBlank(line) || fixed.has(index + 2) ? line : unit + line));
  return wrap(lines.join("\n"));
}

/** Ends the text as the model file ends. A new file ends with a newline. */
export function endedLike(text: string, model: string | undefined): string {
  if (!model) return `${text.trimEnd()}\n`;
  return text.trimEnd() + model.slice(model.trimEnd().length);
}
