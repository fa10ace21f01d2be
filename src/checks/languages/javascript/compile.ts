import { type AnyNode, parse } from "acorn";
import { type Transform, transform } from "sucrase";
import type { ScriptTree } from "../../../core/source/script-tree.ts";

/** Gives plain JavaScript with the source's line numbers. Throws a `SyntaxError`. */
export function compile(source: string, transforms: Transform[]): ScriptTree {
  const options = { transforms, disableESTransforms: true };
  const code = transforms.length > 0 ? transform(source, options).code : source;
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
