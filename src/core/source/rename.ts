import { tokenizer, tokTypes } from "acorn";
import { replaceRanges } from "./lines.ts";
import { parsePython, sourceOf, variablesIn } from "../../languages/python/syntax/tree.ts";

interface Mention {
  name: string;
  from: number;
  to: number;
}

/** Every place that names a variable: not a property, and nothing in a string or a comment. */
export function mentions(language: string, source: string): Mention[] {
  if (language !== "python") return scriptMentions(source);
  return variablesIn(parsePython(source)).map((node) => ({
    name: sourceOf(node, source),
    from: node.from,
    to: node.to,
  }));
}

export function renamed(language: string, source: string, before: string, after: string): string {
  const places = mentions(language, source).filter(({ name }) => name === before);
  return replaceRanges(
    source,
    places.map(({ from, to }) => ({ from, to, text: after })),
  );
}

/** TypeScript has JavaScript's tokens, so the tokenizer serves both with exact offsets. */
function scriptMentions(source: string): Mention[] {
  const found: Mention[] = [];
  let afterDot = false;
  try {
    for (const { type, start, end } of tokenizer(source, { ecmaVersion: "latest" })) {
      const isExported = source.endsWith("exports.", start);
      if (type === tokTypes.name && (!afterDot || isExported)) {
        found.push({ name: source.slice(start, end), from: start, to: end });
      }
      afterDot = type === tokTypes.dot || type === tokTypes.questionDot;
    }
  } catch {
    // Source with a syntax error keeps the names before it.
  }
  return found;
}
