import { type AnyNode, type Program, parse } from "acorn";
import { full } from "acorn-walk";
import { type Transform, transform } from "sucrase";

/** `code` is plain JavaScript with the source's line numbers. The tree's offsets point into it. */
export interface ScriptTree {
  program: Program;
  code: string;
}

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
    // Sloppy mode with module syntax allowed takes CommonJS and ESM alike.
    const program = parse(code, {
      ecmaVersion: "latest",
      allowImportExportEverywhere: true,
      allowAwaitOutsideFunction: true,
    });
    return { program, code };
  } catch {
    return null;
  }
}

const MOST_LINES_DROPPED = 60;

/** The tree of as many leading lines as parse, for source that breaks off or has a fault. */
export function parseScriptStart(language: string, source: string): ScriptTree | null {
  const lines = source.split("\n");
  let tries = 0;
  for (let end = lines.length; end > 0 && tries < MOST_LINES_DROPPED; end--) {
    // A top-level statement can only end before a line that starts at the margin.
    if (end < lines.length && !/^[^\s)\]}]/.test(lines[end] ?? "")) continue;
    const tree = parseScript(language, lines.slice(0, end).join("\n"));
    if (tree) return tree;
    tries++;
  }
  return null;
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
