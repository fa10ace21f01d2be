import { dedent } from "../../../core/source/lines.ts";
import { parseScript } from "./tree.ts";

/** A method's first line, at the margin: its modifiers, `async`, and its name. */
const HEADER =
  /^((?:(?:public|private|protected|static|override) )*)(async )?(?!(?:if|for|while|switch|catch|function)\b)([\w$]+)(?=(?:<.{1,80}>)?\(.{0,300}\{$)/gm;

/** JavaScript methods that were pasted without their class do not parse, so they become functions. */
export function asFunctions(code: string): string {
  const mayBeMethods = /\bthis\./.test(code) && dedent(code).search(HEADER) >= 0;
  if (!mayBeMethods || parseScript("typescript", code)) return code;
  const functions = dedent(code).replace(HEADER, "$2function $3");
  return parseScript("typescript", functions) ? functions : code;
}

/** Each with its modifiers, as in `private load`. */
export function methodsIn(code: string): string[] {
  return Array.from(code.matchAll(HEADER), ([, modifiers, , name]) => `${modifiers}${name}`);
}
