import { parses } from "./definitions.ts";
import { dedent } from "./lines.ts";

/** A method's first line, at the margin: its modifiers, `async`, and its name. */
const HEADER =
  /^((?:(?:public|private|protected|static|override) )*)(async )?(?!(?:if|for|while|switch|catch|function)\b)([\w$]+)(?=(?:<.{1,80}>)?\(.{0,300}\{$)/gm;

/** JavaScript methods that were pasted without their class do not parse, so they become functions. */
export function asFunctions(code: string): string {
  const mayBeMethods = /\bthis\./.test(code) && dedent(code).search(HEADER) >= 0;
  if (!mayBeMethods || parses("typescript", code)) return code;
  const functions = dedent(code).replace(HEADER, "$2function $3");
  return parses("typescript", functions) ? functions : code;
}

/** Each with its modifiers, as in `private load`. */
export function methodsIn(code: string): string[] {
  return Array.from(code.matchAll(HEADER), ([, modifiers, , name]) => `${modifiers}${name}`);
}

export function asMethods(code: string, methods: string[]): string {
  const header = /^(?:export )?(async )?function ([\w$]+)/gm;
  return code.replace(header, (whole, keyword: string | undefined, name: string) => {
    const method = methods.find((each) => each.split(" ").at(-1) === name);
    return method === undefined ? whole : method.slice(0, -name.length) + (keyword ?? "") + name;
  });
}
