import { type AnyNode, type Options, parse, type Program, tokenizer, tokTypes } from "acorn";
import { full } from "acorn-walk";
import { type Transform, transform } from "sucrase";
import type { Mention } from "../../../core/source/rename.ts";

/** `code` is plain JavaScript with the source's line numbers. The tree's offsets point into it. */
export interface ScriptTree {
  program: Program;
  code: string;
}

/** Sloppy mode with module syntax allowed takes CommonJS and ESM alike. */
export const PARSING: Options = {
  ecmaVersion: "latest",
  allowImportExportEverywhere: true,
  allowAwaitOutsideFunction: true,
  checkPrivateFields: false,
};

/** Null when the source has a syntax error. */
export function parseScript(language: string, source: string): ScriptTree | null {
  const types: Transform[] = language === "typescript" ? ["typescript"] : [];
  const plain = parseAs(source, types);
  if (plain || !/<\/|\/>/.test(source)) return plain;
  return parseAs(source, [...types, "jsx"]);
}

function parseAs(source: string, transforms: Transform[]): ScriptTree | null {
  try {
    const options = {
      transforms,
      disableESTransforms: true,
      keepUnusedImports: true,
      production: true,
    };
    const code = transforms.length > 0 ? transform(source, options).code : source;
    const program = parse(code, PARSING);
    // A tree too deep to walk overflows the stack here, and not in whoever reads it.
    full(program, () => {});
    return { program, code };
  } catch {
    return null;
  }
}

/** Lines count from 1 and include both ends. */
interface BrokenPart {
  startLine: number;
  endLine: number;
}

/** The tree of source that has faults or breaks off, with each broken top-level statement left blank. */
export function parseScriptLoosely(
  language: string,
  source: string,
): { tree: ScriptTree | null; broken: BrokenPart[] } {
  const whole = parseScript(language, source);
  if (whole) return { tree: whole, broken: [] };
  const lines = source.split("\n");
  // Only a line at the margin can start a top-level statement.
  const starts = Array.from(lines.keys()).filter(
    (index) => index === 0 || /^[^\s)\]}{]/.test(lines[index] ?? ""),
  );
  const broken: BrokenPart[] = [];
  for (const [index, start] of starts.entries()) {
    const part = lines
      .slice(start, starts[index + 1])
      .join("\n")
      .trimEnd();
    if (parseScript(language, part)) continue;
    const endLine = start + part.split("\n").length;
    broken.push({ startLine: start + 1, endLine });
    lines.fill("", start, endLine);
  }
  return { tree: parseScript(language, lines.join("\n")), broken };
}

/** The node and all below it, children first. Property names are left out. */
export function nodesIn(node: AnyNode): AnyNode[] {
  const found: AnyNode[] = [];
  full(node, (part) => found.push(part));
  return found;
}

export function codeOf(node: AnyNode | null | undefined, code: string): string {
  return node ? code.slice(node.start, node.end) : "";
}

export type FunctionNode = Extract<AnyNode, { params: unknown }>;

export function isFunction(node: AnyNode | null | undefined): node is FunctionNode {
  return node !== null && node !== undefined && "params" in node;
}

/** The module that `import` or `require` names, if the node is one of those. */
export function moduleOf(node: AnyNode): string | null {
  const isRequire =
    node.type === "CallExpression" &&
    node.callee.type === "Identifier" &&
    node.callee.name === "require";
  const fromClause = "source" in node ? node.source : null;
  const name = isRequire ? node.arguments[0] : fromClause;
  return name?.type === "Literal" && typeof name.value === "string" ? name.value : null;
}

/** TypeScript has JavaScript's tokens, so the tokenizer serves both with exact offsets. */
export function mentionsIn(source: string): Mention[] {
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
