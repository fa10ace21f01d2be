import type { Fragment } from "../record/intake.ts";
import { indent } from "./lines.ts";

/** A main file in the shape that the user's had in the message. */
export function asPasted(source: string, fragment: Fragment): string {
  return indent(asMethods(source, fragment.methods ?? []), fragment.indent);
}

function asMethods(code: string, methods: string[]): string {
  const header = /^(?:export )?(async )?function ([\w$]+)/gm;
  return code.replace(header, (whole, keyword: string | undefined, name: string) => {
    const method = methods.find((each) => each.split(" ").at(-1) === name);
    return method === undefined ? whole : method.slice(0, -name.length) + (keyword ?? "") + name;
  });
}
