import { type AnyNode, parse } from "acorn";
import { ancestor } from "acorn-walk";
import type MagicString from "magic-string";
import { type Options, type Transform, transform } from "sucrase";
import { isFunction, type ScriptTree } from "./syntax/tree.ts";

/** Gives plain JavaScript with the source's line numbers. Throws a `SyntaxError`. */
export function compile(
  source: string,
  transforms: Transform[],
  more: Partial<Options> = {},
): ScriptTree {
  try {
    return compileAs(source, { ...more, transforms });
  } catch (error) {
    // JSX is the second guess, since with it a cast such as `<T>value` does not parse.
    if (!/<\/|\/>/.test(source)) throw error;
    return compileAs(source, { ...more, transforms: [...transforms, "jsx"] });
  }
}

function compileAs(source: string, given: Options): ScriptTree {
  const options = {
    ...given,
    disableESTransforms: true,
    production: true,
    jsxPragma: "__jury.react.createElement",
    jsxFragmentPragma: "__jury.react.Fragment",
  };
  const code = given.transforms.length > 0 ? transform(source, options).code : source;
  // Sloppy mode with module syntax allowed takes CommonJS and ESM alike.
  const program = parse(code, {
    ecmaVersion: "latest",
    allowImportExportEverywhere: true,
    allowAwaitOutsideFunction: true,
    allowReturnOutsideFunction: true,
  });
  return { program, code };
}

export function isModuleSyntax(node: AnyNode): boolean {
  if (node.type === "MetaProperty") return node.meta.name === "import";
  return /^(Import|Export\w+)Declaration$/.test(node.type);
}

/** Code that throws what the parser found, from the line where it found it. */
export function throwing(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  const line = Number(/\((\d+):\d+\)$/.exec(message)?.[1] ?? 1);
  return `${"\n".repeat(line - 1)}throw new SyntaxError(${JSON.stringify(message)});`;
}

export function isDirective(node: AnyNode): boolean {
  return node.type === "ExpressionStatement" && node.directive !== undefined;
}

/** Whether the node awaits outside any function. */
export function awaits(node: AnyNode): boolean {
  let found = false;
  const note = (part: AnyNode, _: unknown, parents: AnyNode[]): void => {
    const waits = part.type !== "ForOfStatement" || part.await;
    found ||= waits && !parents.some(isFunction);
  };
  ancestor(node, { AwaitExpression: note, ForOfStatement: note });
  return found;
}

export function wrap(text: MagicString, node: AnyNode, before: string, after: string): void {
  text.prependRight(node.start, before);
  text.appendLeft(node.end, after);
}
