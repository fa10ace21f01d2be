import { indentOf, isBlank, lineFinder } from "../../source/lines.ts";
import { descendants, parsePython } from "../../../languages/python/syntax/tree.ts";
import { nodesIn, parseScript } from "../../../languages/javascript/syntax/tree.ts";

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

/** The lines, from 1, whose leading space is part of a string's value. A docstring's is layout. */
function linesInStrings(language: string, source: string): Set<number> {
  const inside = new Set<number>();
  const add = (text: string, ranges: { from: number; to: number }[]): void => {
    const lineAt = lineFinder(text);
    for (const { from, to } of ranges) {
      for (let line = lineAt(from) + 1; line <= lineAt(to); line++) inside.add(line);
    }
  };
  if (language === "python") {
    const strings = descendants(parsePython(source)).filter(
      ({ name }) => name === "String" || name === "FormatString",
    );
    add(
      source,
      strings.filter(({ parent }) => parent?.name !== "ExpressionStatement"),
    );
  } else {
    const tree = parseScript(language, source);
    const templates = tree
      ? nodesIn(tree.program).filter(({ type }) => type === "TemplateLiteral")
      : [];
    add(
      tree?.code ?? "",
      templates.map(({ start, end }) => ({ from: start, to: end })),
    );
  }
  return inside;
}

/** Indents code with the tabs or spaces that the model file uses. */
export function indentedLike(language: string, code: string, model: string): string {
  const [from, to] = [indentUnit(code), indentUnit(model)];
  if (from === null || to === null || from === to) return code;
  const fixed = linesInStrings(language, code);
  const converted = code.split("\n").map((line, index) => {
    let depth = 0;
    while (line.startsWith(from, depth * from.length)) depth++;
    return fixed.has(index + 1) ? line : to.repeat(depth) + line.slice(depth * from.length);
  });
  return converted.join("\n");
}

/** The header of a JavaScript class in which any method parses, even one that calls `super`. */
export const ANY_CLASS = "_ extends Object";

/** Puts methods into a class, where they parse. */
export function inClass(language: string, name: string, methods: string): string {
  const wrap = (body: string): string =>
    language === "python" ? `class ${name}:\n${body}` : `class ${name} {\n${body}\n}`;
  if (indentOf(methods) !== "") return wrap(methods);

  const fixed =
    language === "python"
      ? linesInStrings(language, `\n${methods}`)
      : linesInStrings(language, wrap(methods));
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
