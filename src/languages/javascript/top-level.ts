import type { AnyNode, VariableDeclaration } from "acorn";
import type MagicString from "magic-string";
import { lineFinder } from "../../core/source/lines.ts";
import { boundNames, isMainGuard, usedNames } from "./syntax/outline.ts";
import { codeOf, isFunction, nodesIn, type ScriptTree } from "./syntax/tree.ts";
import { awaits, isDirective, wrap } from "./compile.ts";

const SHOWING_CALL = /^(console\.\w+|assert(\.\w+)*)$/;
const TEST_BLOCK = /^(test|it|describe|(before|after)(Each|All)?)$/;
const READS_INPUT = /\b(stdin|argv|prompt|readline)\b|readFileSync\(\s*0/;

/** True of a top-level statement that runs only when the file is the program. */
export function isLeftOut(
  node: AnyNode,
  { program, code }: ScriptTree,
  runsDemos: boolean,
): boolean {
  if (node.type === "IfStatement") return isMainGuard(node, code) && !node.alternate;
  if (node.type !== "ExpressionStatement" || node.expression.type !== "CallExpression") {
    return false;
  }
  const callee = codeOf(node.expression.callee, code);
  const isOwn = (other: AnyNode): boolean =>
    other.type === "FunctionDeclaration" && other.id?.name === callee;
  const isAside = TEST_BLOCK.test(callee) || (!runsDemos && SHOWING_CALL.test(callee));
  return isAside && !program.body.some(isOwn);
}

function declarationIn(node: AnyNode): VariableDeclaration | null {
  const inner = node.type === "ExportNamedDeclaration" ? node.declaration : node;
  return inner?.type === "VariableDeclaration" ? inner : null;
}

function isCode(node: AnyNode | null | undefined): boolean {
  return isFunction(node) || (node?.type.startsWith("Class") ?? false);
}

/**
 * A demonstration is a statement that reads input or uses the file's own definitions. The runner
 * hears of each statement before it runs, and survives a demonstration that fails or never ends.
 */
export function guardTopLevel(text: MagicString, tree: ScriptTree, runsDemos: boolean): void {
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
    if (isLeftOut(node, tree, runsDemos)) {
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
export function exposeNames(text: MagicString, { program, code }: ScriptTree): void {
  const testModule = /["']node:test["']/;
  const declarations = program.body.filter((node) => {
    const isFromTestModule = !isCode(node) && testModule.test(codeOf(node, code));
    return node.type.endsWith("Declaration") && !isFromTestModule;
  });
  const names = new Set(declarations.flatMap((node) => boundNames(node, code)));
  const assignable = declarations
    .filter((node) => node.type !== "ImportDeclaration" && declarationIn(node)?.kind !== "const")
    .flatMap((node) => boundNames(node, code));
  const accessors = [...names].flatMap((name) => [
    `get ${name}() { return ${name}; }`,
    ...(assignable.includes(name) ? [`set ${name}(__value) { ${name} = __value; }`] : []),
  ]);
  text.append(`\n;__jury.expose({ ${accessors.join(", ")} });`);
}
