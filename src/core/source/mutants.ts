import type { SyntaxNode } from "@lezer/common";
import type { AnyNode } from "acorn";
import { isScript } from "./language.ts";
import { lineFinder, type Replacement, replaceRanges } from "./lines.ts";
import { descendants, parsePython, partsOf, sourceOf } from "../../languages/python/syntax/tree.ts";
import { codeOf, nodesIn, parseScript } from "../../languages/javascript/syntax/tree.ts";

/** One line of a file, gone slightly wrong. */
export interface LineFault {
  line: number;
  text: string;
}

const SLIPS: Record<string, string[] | undefined> = {
  "<": ["<=", ">="],
  "<=": ["<", ">"],
  ">": [">=", "<="],
  ">=": [">", "<"],
  "==": ["!="],
  "!=": ["=="],
  "===": ["!=="],
  "!==": ["==="],
  "+": ["-"],
  "-": ["+"],
  "*": ["/"],
  "/": ["*"],
  "//": ["*"],
  "%": ["*"],
  "**": ["*"],
  "+=": ["-="],
  "-=": ["+="],
  "*=": ["+="],
  "&&": ["||"],
  "||": ["&&"],
  "??": ["&&"],
  and: ["or"],
  or: ["and"],
  True: ["False"],
  False: ["True"],
  true: ["false"],
  false: ["true"],
  break: ["continue"],
  continue: ["break"],
  min: ["max"],
  max: ["min"],
  any: ["all"],
  all: ["any"],
  some: ["every"],
  every: ["some"],
};

/** Every slip that could be planted in the source. The words of errors are left alone. */
export function possibleFaults(language: string, source: string): LineFault[] {
  const tree = isScript(language) ? parseScript(language, source) : null;
  const code = tree?.code ?? source;
  const inScript = tree ? scriptEdits(tree.program, code) : [];
  const edits = language === "python" ? pythonEdits(source) : inScript;
  const lineAt = lineFinder(code);
  const lines = source.split("\n");

  return edits.flatMap(({ from, to, text }) => {
    const line = lineAt(from);
    const [written = "", old] = [lines[line - 1], code.slice(from, to)];
    // TypeScript's tree is of code without its types, so the place is found by what follows it.
    const rest = code.slice(from).split("\n", 1)[0] ?? "";
    const isUnique = written.indexOf(old) === written.lastIndexOf(old);
    const at = written.endsWith(rest) ? written.length - rest.length : written.indexOf(old);
    if (old.includes("\n") || at < 0 || !(isUnique || written.endsWith(rest))) return [];
    return { line, text: replaceRanges(written, [{ from: at, to: at + old.length, text }]) };
  });
}

function slipsOf(token: string): string[] {
  if (/^\d+(\.\d+)?$/.test(token))
    return [token.replace(/\d+/, (whole) => `${BigInt(whole) + 1n}`)];
  if (/^(["'])(?!\1\1)/.test(token)) return [`${token[0]}?${token.slice(1)}`];
  return (Object.hasOwn(SLIPS, token) && SLIPS[token]) || [];
}

function pythonEdits(source: string): Replacement[] {
  const isSpared = (node: SyntaxNode | null): boolean =>
    node !== null && (/^(RaiseStatement|TypeDef)$/.test(node.name) || isSpared(node.parent));
  const slips = (node: SyntaxNode): string[] => {
    const [text, parent] = [sourceOf(node, source), node.parent?.name];
    const isCondition = /^(if|elif)$/.test(node.prevSibling?.name ?? "");
    const isValue = node.prevSibling?.name === "return" && text !== "None";
    if (parent === "ExpressionStatement") return node.name === "CallExpression" ? ["pass"] : [];
    const isVariable = node.name === "VariableName" && parent !== "CallExpression";
    const own = partsOf(node).length > 0 || isVariable ? [] : slipsOf(text);
    if (own.length > 0) return own;
    if (isCondition) return [`not (${text})`];
    return isValue ? ["None"] : [];
  };
  return descendants(parsePython(source))
    .filter((node) => !isSpared(node))
    .flatMap((node) => slips(node).map((text) => ({ from: node.from, to: node.to, text })));
}

function scriptEdits(program: AnyNode, code: string): Replacement[] {
  const nodes = nodesIn(program);
  const spared = new Set(nodes.filter(({ type }) => type === "ThrowStatement").flatMap(nodesIn));
  const put = (node: AnyNode, texts: string[]): Replacement[] =>
    texts.map((text) => ({ from: node.start, to: node.end, text }));
  const swap = (token: string, after: number): Replacement[] => {
    const from = code.indexOf(token, after);
    return slipsOf(token).map((text) => ({ from, to: from + token.length, text }));
  };
  const edits = (node: AnyNode): Replacement[] => {
    if ("operator" in node && "left" in node) return swap(node.operator, node.left.end);
    switch (node.type) {
      case "Literal":
        return put(node, slipsOf(codeOf(node, code)));
      case "BreakStatement":
      case "ContinueStatement":
        return swap(node.type === "BreakStatement" ? "break" : "continue", node.start);
      case "MemberExpression":
        return node.computed ? [] : put(node.property, slipsOf(codeOf(node.property, code)));
      case "IfStatement":
      case "ConditionalExpression":
        return put(node.test, [`!(${codeOf(node.test, code)})`]);
      case "ReturnStatement":
        return node.argument ? put(node.argument, ["undefined"]) : [];
      case "ExpressionStatement":
        return node.expression.type === "CallExpression" ? put(node.expression, ["void 0"]) : [];
      default:
        return [];
    }
  };
  return nodes.filter((node) => !spared.has(node)).flatMap(edits);
}
