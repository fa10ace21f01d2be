import type { AnyNode, VariableDeclaration } from "acorn";
import { ancestor } from "acorn-walk";
import MagicString from "magic-string";
import { lineFinder } from "../../../core/source/lines.ts";
import { boundNames, isMainGuard, usedNames } from "../../../core/source/script-outline.ts";
import { codeOf, isFunction, nodesIn, type ScriptTree } from "../../../core/source/script-tree.ts";
import { compile, isModuleSyntax, throwing } from "./compile.ts";

export interface PreparedModule {
  format: "module" | "commonjs";
  source: string;
}

export interface Preparation {
  path: string;
  isMain: boolean;
  /** Each statement's place is added here, and it marks that index when it runs. */
  markedLines: [path: string, line: number][] | null;
  hasProgramTests: boolean;
}

const SHOWING_CALL = /^(console\.\w+|assert(\.\w+)*|test|it|describe)$/;
const READS_INPUT = /\b(stdin|argv|prompt|readline)\b|readFileSync\(\s*0/;
const BODY_FIELDS = ["body", "consequent", "alternate"] as const;

/** Adds the calls that the runner needs to a file, and moves no line. */
export function prepareModule(source: string, preparation: Preparation): PreparedModule {
  let tree: ScriptTree;
  try {
    tree = compile(source, /\.[cm]?ts$/.test(preparation.path) ? ["typescript"] : []);
  } catch (error) {
    return { format: "commonjs", source: throwing(error) };
  }
  const text = new MagicString(tree.code);
  const nodes = nodesIn(tree.program);
  // Each edit wraps those made before it, so inner nodes go first.
  recordThrows(text, tree, nodes, preparation.path);
  markStatements(text, tree, nodes, preparation);
  if (preparation.isMain) {
    guardTopLevel(text, tree);
    exposeNames(text, tree);
  }
  const isModule =
    /\.m[jt]s$/.test(preparation.path) || nodes.some(isModuleSyntax) || awaits(tree.program);
  return { format: isModule ? "module" : "commonjs", source: text.toString() };
}

function wrap(text: MagicString, node: AnyNode, before: string, after: string): void {
  text.prependRight(node.start, before);
  text.appendLeft(node.end, after);
}

/** Whether the node awaits outside any function. */
function awaits(node: AnyNode): boolean {
  let found = false;
  const note = (part: AnyNode, _: unknown, parents: AnyNode[]): void => {
    const waits = part.type !== "ForOfStatement" || part.await;
    found ||= waits && !parents.some(isFunction);
  };
  ancestor(node, { AwaitExpression: note, ForOfStatement: note });
  return found;
}

function recordThrows(text: MagicString, tree: ScriptTree, nodes: AnyNode[], path: string): void {
  const lineAt = lineFinder(tree.code);
  for (const node of nodes) {
    if (node.type !== "ThrowStatement") continue;
    const place = `${JSON.stringify(path)}, ${lineAt(node.start)}`;
    wrap(text, node.argument, " __jury.thrown((", `), ${place})`);
  }
}

function isDirective(node: AnyNode): boolean {
  return node.type === "ExpressionStatement" && node.directive !== undefined;
}

/** True of a top-level statement that no definition can depend on. */
function onlyShows(node: AnyNode, { program, code }: ScriptTree): boolean {
  if (node.type === "IfStatement") return isMainGuard(node, code) && !node.alternate;
  if (node.type !== "ExpressionStatement" || node.expression.type !== "CallExpression") {
    return false;
  }
  const callee = codeOf(node.expression.callee, code);
  const isOwn = (other: AnyNode): boolean =>
    other.type === "FunctionDeclaration" && other.id?.name === callee;
  return SHOWING_CALL.test(callee) && !program.body.some(isOwn);
}

function markStatements(
  text: MagicString,
  tree: ScriptTree,
  nodes: AnyNode[],
  { path, markedLines, isMain, hasProgramTests }: Preparation,
): void {
  if (!markedLines) return;
  const lineAt = lineFinder(tree.code);
  const neverRun = isMain && !hasProgramTests ? tree.program.body : [];
  const skipped = new Set(neverRun.filter((node) => onlyShows(node, tree)).flatMap(nodesIn));
  const markOf = (node: AnyNode): string =>
    `__jury.marks[${markedLines.push([path, lineAt(node.start)]) - 1}] = 1`;

  for (const node of nodes) {
    if (skipped.has(node) || node.type === "LabeledStatement" || node.type === "ClassBody")
      continue;
    const fields: Partial<Record<string, AnyNode | AnyNode[] | null>> = Object.fromEntries(
      Object.entries(node),
    );
    for (const body of BODY_FIELDS.map((field) => fields[field])) {
      if (Array.isArray(body)) {
        for (const statement of body) {
          if (skipped.has(statement) || isDirective(statement)) continue;
          text.prependRight(statement.start, `;${markOf(statement)};`);
        }
      } else if (body?.type.endsWith("Statement") && body.type !== "BlockStatement") {
        wrap(text, body, `{${markOf(body)};`, "}");
      } else if (body && isFunction(node) && body.type !== "BlockStatement") {
        wrap(text, body, `(${markOf(body)}, `, ")");
      }
    }
  }
}

function declarationIn(node: AnyNode): VariableDeclaration | null {
  const inner = node.type === "ExportNamedDeclaration" ? node.declaration : node;
  return inner?.type === "VariableDeclaration" ? inner : null;
}

function isCode(node: AnyNode | null | undefined): boolean {
  return isFunction(node) || /^Class/.test(node?.type ?? "");
}

/**
 * A demonstration is a statement that reads input or uses the file's own definitions. The runner
 * hears of each statement before it runs, and survives a demonstration that fails or never ends.
 */
function guardTopLevel(text: MagicString, tree: ScriptTree): void {
  const { program, code } = tree;
  const lineAt = lineFinder(code);
  const defines = (node: AnyNode): boolean =>
    isCode("declaration" in node ? node.declaration : node) ||
    isCode(node) ||
    isCode(declarationIn(node)?.declarations[0]?.init);
  const demoNames = new Set(program.body.filter(defines).flatMap((node) => boundNames(node, code)));
  const placeOf = (node: AnyNode, statement: AnyNode): string => {
    const demo =
      READS_INPUT.test(codeOf(node, code)) || usedNames(node).some((name) => demoNames.has(name));
    if (demo) for (const name of boundNames(statement, code)) demoNames.add(name);
    return `${lineAt(node.start)}, ${demo && node.type !== "ThrowStatement"}`;
  };

  for (const node of program.body) {
    for (const { init } of declarationIn(node)?.declarations ?? []) {
      if (!init || isCode(init) || !nodesIn(init).some(mayFail)) continue;
      const place = placeOf(init, node);
      if (awaits(init))
        wrap(text, init, `(await __jury.guardAsync(${place}, async () => (`, ")))[0]");
      else wrap(text, init, `__jury.guard(${place}, () => (`, "))");
    }
    if (!node.type.endsWith("Statement") || isDirective(node) || isExport(node, code)) continue;
    if (onlyShows(node, tree)) {
      wrap(text, node, ";if (__jury.isProgram) {", "}");
    } else {
      const place = placeOf(node, node);
      const handler = `} } catch (error) { __jury.failed(error, ${place.endsWith("true")}); }`;
      wrap(text, node, `;try { if (__jury.step(${place})) {`, handler);
    }
  }
}

function mayFail(node: AnyNode): boolean {
  return /^(Call|New|Await|Member)Expression$/.test(node.type);
}

function isExport(node: AnyNode, code: string): boolean {
  return /^(module\.)?exports\b/.test(codeOf(node, code));
}

/** Last, so that a file that never reaches its end has no names to test. */
function exposeNames(text: MagicString, { program, code }: ScriptTree): void {
  const testModule = /["']node:test["']/;
  const declarations = program.body.filter((node) => {
    const isFromTestModule = !isCode(node) && testModule.test(codeOf(node, code));
    return node.type.endsWith("Declaration") && !isFromTestModule;
  });
  const names = new Set(declarations.flatMap((node) => boundNames(node, code)));
  const getters = [...names].map((name) => `get ${name}() { return ${name}; }`);
  text.append(`\n;__jury.expose({ ${getters.join(", ")} });`);
}
