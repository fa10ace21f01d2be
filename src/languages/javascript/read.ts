import type { AnyNode } from "acorn";
import { boundNames, declaredValue } from "./syntax/outline.ts";
import { codeOf, type FunctionNode, isFunction, nodesIn, parseScript } from "./syntax/tree.ts";
import { numberValue, type Value } from "../value.ts";
import type { CallSite, Parameter, Reader, Signature } from "../language.ts";

export function scriptReader(language: string): Reader {
  return {
    signatures: (source) => signatures(language, source),
    calls: (source) => calls(language, source),
    constants(source) {
      const tree = parseScript(language, source);
      const literals = tree ? nodesIn(tree.program).filter((node) => node.type === "Literal") : [];
      return literals.flatMap((node) => literal(node) ?? []);
    },
  };
}

function signatures(language: string, source: string): Signature[] {
  const tree = parseScript(language, source);
  if (!tree) return [];
  const read = (node: AnyNode, isMethod: boolean): Signature[] => {
    const value = declaredValue(node);
    if (value.type === "ClassDeclaration" || value.type === "ClassExpression") {
      return value.body.body.flatMap((member) => read(member, true));
    }
    const [name] = boundNames(node, tree.code);
    if (!name || !isFunction(value)) return [];
    const parameters = isMethod ? null : parametersOf(name, value, source);
    return [{ name, returnsValue: returnsValue(value), parameters }];
  };
  return tree.program.body.flatMap((node) => read(node, false));
}

function returnsValue({ body }: FunctionNode): boolean {
  if (body.type !== "BlockStatement") return true;
  return nodesIn(body).some((node) => node.type === "ReturnStatement" && node.argument);
}

/** The tree has no types, so they are read from the text: `a: T`, or JSDoc's `@param {T} a`. */
function parametersOf(name: string, { params }: FunctionNode, source: string): Parameter[] {
  const start = source.search(new RegExp(`(function\\*?|const|let)\\s+${escaped(name)}\\b`));
  const comment = source.slice(Math.max(0, source.lastIndexOf("/**", start)), start);
  const header = source.slice(start, source.indexOf(")", start));
  return params
    .filter((parameter) => parameter.type !== "AssignmentPattern")
    .map((parameter) => {
      if (parameter.type !== "Identifier") return { name: "" };
      const word = escaped(parameter.name);
      const inline = new RegExp(`\\b${word}\\??:\\s*((?:<[^()]*?>+|\\[[^\\]]*\\]|[^,=])+)`);
      const documented = new RegExp(`@param\\s+\\{(.+?)\\}\\s+${word}\\b`);
      const [, type] = documented.exec(comment) ?? inline.exec(header) ?? [];
      return { name: parameter.name, type: type?.trim() };
    });
}

function escaped(name: string): string {
  return name.replaceAll("$", "\\$");
}

function calls(language: string, source: string): CallSite[] {
  const tree = parseScript(language, source);
  if (!tree) return [];
  const nodes = nodesIn(tree.program);
  const variables = new Map<string, Value>();
  const sites: CallSite[] = [];
  for (const node of nodes) {
    if (node.type === "VariableDeclarator" && node.id.type === "Identifier" && node.init) {
      const value = literal(node.init, variables);
      if (value) variables.set(node.id.name, value);
    }
    if (node.type !== "CallExpression") continue;
    const values = all(node.arguments, variables);
    const callee = codeOf(node.callee, tree.code);
    if (values) sites.push({ source: codeOf(node, tree.code), callee, values, keywords: [] });
  }
  return sites;
}

function all(nodes: (AnyNode | null)[], variables?: Map<string, Value>): Value[] | null {
  const values = nodes.map((node) => node && literal(node, variables));
  return values.every((value) => value !== null) ? values : null;
}

function literal(node: AnyNode, variables?: Map<string, Value>): Value | null {
  switch (node.type) {
    case "Literal":
      return primitive(node.value, node.raw ?? "");
    case "TemplateLiteral":
      return node.expressions.length > 0 ? null : primitive(node.quasis[0]?.value.cooked, "");
    case "Identifier":
      if (node.name === "undefined") return { kind: "nothing", text: node.name };
      if (/^(NaN|Infinity)$/.test(node.name)) return { kind: "float", text: node.name };
      return variables?.get(node.name) ?? null;
    case "UnaryExpression": {
      const operand = literal(node.argument);
      const isNumber = operand?.kind === "integer" || operand?.kind === "float";
      return isNumber && node.operator === "-" ? numberValue(-Number(operand.text)) : null;
    }
    case "ArrayExpression": {
      const items = all(node.elements, variables);
      return items && { kind: "sequence", type: "list", items };
    }
    case "ObjectExpression": {
      const entries = node.properties.map((property) => entry(property, variables));
      if (!entries.every((each) => each !== null)) return null;
      return { kind: "mapping", type: "object", entries };
    }
    case "NewExpression": {
      const isSet = node.callee.type === "Identifier" && node.callee.name === "Set";
      const [list] = all(node.arguments, variables) ?? [];
      return isSet && list?.kind === "sequence" ? { ...list, type: "set" } : null;
    }
    default:
      return null;
  }
}

function entry(node: AnyNode, variables?: Map<string, Value>): [Value, Value] | null {
  if (node.type !== "Property" || node.computed) return null;
  const key = node.key.type === "Identifier" ? primitive(node.key.name, "") : literal(node.key);
  const value = literal(node.value, variables);
  return key && value && [key, value];
}

function primitive(value: unknown, raw: string): Value | null {
  if (typeof value === "string") return { kind: "string", text: value };
  if (typeof value === "boolean") return { kind: "boolean", text: String(value) };
  if (typeof value === "bigint") return { kind: "bigint", text: String(value) };
  if (typeof value !== "number") return raw === "null" ? { kind: "atom", text: raw } : null;
  // Whoever writes 2.0 has fractions in mind.
  return raw.includes(".") ? { kind: "float", text: String(value) } : numberValue(value);
}
