import type { AnyNode } from "acorn";
import MagicString from "magic-string";
import { lineFinder } from "../../core/source/lines.ts";
import { isFunction, nodesIn, type ScriptTree } from "./syntax/tree.ts";
import { awaits, compile, isDirective, isModuleSyntax, throwing, wrap } from "./compile.ts";
import { exposeNames, guardTopLevel, isLeftOut } from "./top-level.ts";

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
  /** What only shows a result runs too, as it does when a test imports the file. */
  runsDemos: boolean;
}

const BODY_FIELDS = ["body", "consequent", "alternate"] as const;

/** Adds the calls that the runner needs to a file, and moves no line. */
export function prepareModule(source: string, preparation: Preparation): PreparedModule {
  let tree: ScriptTree;
  try {
    tree = compile(source, /\.[cm]?tsx?$/.test(preparation.path) ? ["typescript"] : []);
  } catch (error) {
    return { format: "commonjs", source: throwing(error) };
  }
  const text = new MagicString(tree.code);
  const nodes = nodesIn(tree.program);
  // Each edit wraps those made before it, so inner nodes go first.
  recordThrows(text, tree, nodes, preparation.path);
  markStatements(text, tree, nodes, preparation);
  if (preparation.isMain) {
    guardTopLevel(text, tree, preparation.runsDemos);
    exposeNames(text, tree);
  }
  const isModule =
    /\.m[jt]s$/.test(preparation.path) || nodes.some(isModuleSyntax) || awaits(tree.program);
  return { format: isModule ? "module" : "commonjs", source: text.toString() };
}

function recordThrows(text: MagicString, tree: ScriptTree, nodes: AnyNode[], path: string): void {
  const lineAt = lineFinder(tree.code);
  for (const node of nodes) {
    if (node.type !== "ThrowStatement") continue;
    const place = `${JSON.stringify(path)}, ${lineAt(node.start)}`;
    wrap(text, node.argument, " __jury.thrown((", `), ${place})`);
  }
}

function markStatements(
  text: MagicString,
  tree: ScriptTree,
  nodes: AnyNode[],
  { path, markedLines, isMain, hasProgramTests, runsDemos }: Preparation,
): void {
  if (!markedLines) return;
  const lineAt = lineFinder(tree.code);
  const neverRun = isMain && !hasProgramTests ? tree.program.body : [];
  const skipped = new Set(
    neverRun.filter((node) => isLeftOut(node, tree, runsDemos)).flatMap(nodesIn),
  );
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
