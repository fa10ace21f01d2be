import type { SyntaxNode } from "@lezer/common";
import { indent, indentOf, type Replacement } from "../../../core/source/lines.ts";
import { descendants, sourceOf } from "../../../core/source/syntax-tree.ts";
import type { Place } from "../../prober.ts";

const TEST =
  /^(?:\w+\.)?(?:it|test|specify)(?:\.(?:only|concurrent|serial))?(\.(?:each|for)\b[^]*)?$/;
const GROUP = /^(describe|context|suite)(\.only|\.concurrent)?$/;
const SET_UP = /^(before(Each|All)?|setup)$/;
const FUNCTION = /^(FunctionExpression|ArrowFunction)$/;

/** The top level, each test and hook, and each function that is declared beside them. */
export function places(root: SyntaxNode, source: string): Place[] {
  const found: Place[] = [];
  let top: Place["add"];
  for (const node of descendants(root)) {
    const callback = node.name === "CallExpression" ? callbackOf(node) : undefined;
    const callee = callback ? sourceOf(node.firstChild, source) : "";
    const own = node.name === "FunctionDeclaration" ? node : callback;
    const body = own?.getChild("Block") ?? own?.lastChild ?? undefined;
    if (!own || !body) continue;
    const parameters = descendants(own.getChild("ParamList") ?? body.firstChild ?? body)
      .filter(({ name }) => name === "VariableDefinition")
      .map((each) => sourceOf(each, source));
    const [isTest, table] = TEST.exec(callee) ?? [];
    if (!isTest || !node.firstChild) {
      if (!SET_UP.test(callee) && callback) continue;
      const name = callback ? "set-up" : sourceOf(own.getChild("VariableDefinition"), source);
      found.push({
        name,
        role: callback ? "set-up" : "other",
        body,
        supplied: [...parameters, ...suppliedAround(node, source)],
        home: "",
      });
      continue;
    }

    const title = sourceOf(node.getChild("ArgList")?.firstChild?.nextSibling, source).slice(0, 80);
    const like = found.filter((place) => place.name.startsWith(`${title} #`)).length;
    const name = `${title} #${like + 1}`;
    const [first] = parameters;
    const context = first && !table && !/^(done|cb|callback|next)$/.test(first) ? first : "";
    const isEnded =
      context && new RegExp(`\\b${context}\\.(end|plan)\\(`).test(sourceOf(body, source));
    const writing =
      (word: string, at: number, margin: string): NonNullable<Place["add"]> =>
      (title, text) => {
        const ending = isEnded && !source.includes("node:test") ? `\n${context}.end();` : "";
        const header = `${/\bawait\b/.test(text) ? "async " : ""}function (${context})`;
        const step = /\n(\t| {4}| {2})\S/.exec(source)?.[1] ?? "  ";
        const test = `${word}("${title}", ${header} {\n${indent(text + ending, step)}\n});`;
        return { from: at, to: at, text: `\n\n${indent(inStyleOf(source, test), margin)}` };
      };
    const word = callee.replace(/\.(only|concurrent|serial|each|for)\b[^]*/, "");
    top ??= writing(word, source.trimEnd().length, "");
    const statement = node.parent?.name === "ExpressionStatement" ? node.parent : undefined;
    const isFixed = statement !== undefined && isRunOnce(statement, source);
    const margin = indentOf(source.slice(source.lastIndexOf("\n", node.from) + 1, node.from + 1));
    const off: Replacement = { from: node.from, to: node.firstChild.to, text: "Array" };
    found.push({
      name,
      role: "test",
      body,
      supplied: [...parameters, ...suppliedAround(node, source)],
      home: isFixed ? name : "",
      off,
      add: isFixed ? writing(word, statement.to, margin) : undefined,
    });
  }
  return [{ name: "", role: "other", supplied: [], home: "", add: top }, ...found];
}

function callbackOf(call: SyntaxNode): SyntaxNode | undefined {
  let argument = call.getChild("ArgList")?.lastChild;
  while (argument && !FUNCTION.test(argument.name)) argument = argument.prevSibling;
  return argument ?? undefined;
}

/** The variables of the loops that it lies in, and the parameters of the functions. */
function suppliedAround({ parent }: SyntaxNode, source: string): string[] {
  if (!parent) return [];
  const header =
    parent.getChild("ParamList") ??
    parent.getChild("ForOfSpec") ??
    parent.getChild("ForInSpec") ??
    parent.getChild("ForSpec");
  const names = (header ? descendants(header) : []).filter(
    ({ name }) => name === "VariableDefinition",
  );
  return [...names.map((name) => sourceOf(name, source)), ...suppliedAround(parent, source)];
}

/** It lies in groups alone, and so in no loop, helper or other test. */
function isRunOnce(statement: SyntaxNode, source: string): boolean {
  if (statement.parent?.type.isTop) return true;
  const group = statement.parent?.parent?.parent?.parent;
  if (group?.name !== "CallExpression" || !group.parent) return false;
  return GROUP.test(sourceOf(group.firstChild, source)) && isRunOnce(group.parent, source);
}

/** A project's linter may run with its tests. */
function inStyleOf(source: string, test: string): string {
  const count = (pattern: RegExp): number => source.match(pattern)?.length ?? 0;
  const bare = count(/\)$/gm) > count(/\);$/gm) ? test.replace(/;$(?!\n\s*[[(`/+-])/gm, "") : test;
  return count(/'/g) > count(/"/g) ? bare.replace(/^([\w.]+\()"(\w+)"/, "$1'$2'") : bare;
}
