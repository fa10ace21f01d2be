import { outline } from "./definitions.ts";
import { isScript } from "./language.ts";
import {
  parsePython,
  partsOf,
  statementsOf,
  undecorated,
} from "../../languages/python/syntax/tree.ts";
import { isDefinition } from "./statement.ts";

/**
 * The source up to where the body of its only function begins, if a docstring or a comment there
 * says what the function is for.
 */
export function documentedHeader(language: string, source: string): string | undefined {
  const [only, ...others] = outline(language, source).filter(isDefinition);
  if (only?.kind !== "function" || others.length > 0) return undefined;
  if (language === "python") {
    const definition = statementsOf(parsePython(source))
      .map(undecorated)
      .find(({ name }) => name === "FunctionDefinition");
    const [first, second] = statementsOf(definition?.getChild("Body"));
    const isText = first?.name === "ExpressionStatement" && partsOf(first)[0]?.name === "String";
    return isText && second ? source.slice(0, first.to) : undefined;
  }
  const header = source.split("\n").slice(0, only.startLine).join("\n");
  return isScript(language) && /(\*\/|^\/\/.*)\n.*\{$(?!\n)/m.test(header) ? header : undefined;
}
