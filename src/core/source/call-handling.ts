import { analysisOf } from "../../languages/syntaxes.ts";
import { outline } from "./definitions.ts";
import type { Handling } from "./example-source.ts";
import { type Statement, textOf } from "./statement.ts";

/** Goes by the called function's definitions in `code`, and where there are none by the user's words. */
export function handlingOf(language: string, call: string, code: string[], words = ""): Handling {
  const name = /([\w$]+)\([^]*$/.exec(call.replace(/^(?:new )?[\w$]+\([^()]*\)\./, ""))?.[1] ?? "";
  const withMembers = (each: Statement): Statement[] => [each, ...each.members];
  const definitions = code.flatMap((source) =>
    outline(language, source)
      .flatMap(withMembers)
      .filter(({ kind, names }) => kind === "function" && names.includes(name))
      .map((definition) => textOf(definition, source.split("\n"))),
  );
  const said = [words, ...definitions].join("\n");
  return {
    ...analysisOf(language)?.tests.handlingOf({ name, definitions, code, words }),
    drains: /\byields?\b|\bgenerator|\blaz(?:y|ily)\b|\b(?:an|->|:) ?(?:async ?)?iterator/i.test(
      said,
    ),
  };
}
