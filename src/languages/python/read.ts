import type { SyntaxNode } from "@lezer/common";
import { descendants, sourceOf } from "../../core/source/syntax-tree.ts";
import { parsePython, partsOf, readCall } from "./syntax/tree.ts";
import type { Value } from "../value.ts";
import type { CallSite, Reader, Signature } from "../language.ts";

const SEQUENCES = new Map([
  ["ArrayExpression", "list"],
  ["TupleExpression", "tuple"],
  ["SetExpression", "set"],
]);
const ESCAPES = new Map([
  ["n", "\n"],
  ["t", "\t"],
  ["r", "\r"],
  ["b", "\b"],
  ["f", "\f"],
  ["0", "\0"],
  ["\n", ""],
]);

export const pythonReader: Reader = {
  signatures: (source) =>
    descendants(parsePython(source))
      .filter((node) => node.name === "FunctionDefinition")
      .map((node) => signature(node, source)),
  calls,
  constants: (source) =>
    descendants(parsePython(source))
      .filter((node) => /^(Number|String)$/.test(node.name))
      .filter((node) => node.parent?.name !== "ExpressionStatement")
      .flatMap((node) => literal(node, source, new Map()) ?? []),
};

function signature(node: SyntaxNode, source: string): Signature {
  const required = (node.getChild("ParamList")?.getChildren("VariableName") ?? []).filter(
    (name) => {
      const next = name.nextSibling?.name === "TypeDef" ? name.nextSibling : name;
      return name.prevSibling?.name !== "AssignOp" && next.nextSibling?.name !== "AssignOp";
    },
  );
  const parameters = required.map((name) => {
    const type = name.nextSibling?.name === "TypeDef" ? name.nextSibling.lastChild : null;
    return { name: sourceOf(name, source), type: type ? sourceOf(type, source) : undefined };
  });
  return {
    name: sourceOf(node.getChild("VariableName"), source),
    returnsValue: descendants(node).some(
      (part) => part.name === "ReturnStatement" && partsOf(part).length > 1,
    ),
    parameters: node.parent?.name === "Body" ? null : parameters,
  };
}

function calls(source: string): CallSite[] {
  const variables = new Map<string, Value>();
  const sites: CallSite[] = [];
  for (const node of descendants(parsePython(source))) {
    const [target, , assigned, more] = node.name === "AssignStatement" ? partsOf(node) : [];
    const value = assigned && !more && literal(assigned, source, variables);
    if (value) variables.set(sourceOf(target, source), value);

    const call = readCall(node, source);
    const values = call && all([...call.positional, ...call.keywords.values()], source, variables);
    if (!values) continue;
    const keywords = [...call.keywords.keys()];
    sites.push({ source: sourceOf(node, source), callee: call.callee, values, keywords });
  }
  return sites;
}

function all(nodes: SyntaxNode[], source: string, variables: Map<string, Value>): Value[] | null {
  const values = nodes.map((node) => literal(node, source, variables));
  return values.every((value) => value !== null) ? values : null;
}

function literal(node: SyntaxNode, source: string, variables: Map<string, Value>): Value | null {
  const text = sourceOf(node, source);
  const type = SEQUENCES.get(node.name);
  if (type) {
    const items = all(partsOf(node), source, variables);
    return items && { kind: "sequence", type, items };
  }
  switch (node.name) {
    case "Number":
    case "UnaryExpression":
      return numberIn(text.replace(/[\s_+]/g, ""));
    case "String":
      return stringIn(text);
    case "Boolean":
      return { kind: "boolean", text: text.toLowerCase() };
    case "None":
      return { kind: "nothing", text };
    case "VariableName":
      return variables.get(text) ?? null;
    case "ParenthesizedExpression":
      return all(partsOf(node), source, variables)?.[0] ?? null;
    case "DictionaryExpression": {
      const parts = all(partsOf(node), source, variables);
      return parts && { kind: "mapping", type: "dict", entries: pairs(parts) };
    }
    default:
      return null;
  }
}

function pairs([key, value, ...rest]: Value[]): [Value, Value][] {
  return key && value ? [[key, value], ...pairs(rest)] : [];
}

function numberIn(text: string): Value | null {
  if (/^-?\d+$/.test(text)) return { kind: "integer", text };
  const number = Number(text);
  if (Number.isNaN(number)) return null;
  return { kind: /^0[xob]/i.test(text) ? "integer" : "float", text: String(number) };
}

function stringIn(text: string): Value | null {
  const [, prefix, , inside] = /^([ru]?)('''|"""|'|")([^]*)\2$/i.exec(text) ?? [];
  if (inside === undefined) return null;
  if (prefix?.toLowerCase() === "r") return { kind: "string", text: inside };
  return { kind: "string", text: inside.replace(/\\(x\w{2}|u\w{4}|[ntrbf0\n\\'"])/g, unescaped) };
}

function unescaped(_: string, code: string): string {
  if (code.length > 1) return String.fromCharCode(Number.parseInt(code.slice(1), 16));
  return ESCAPES.get(code) ?? code;
}
