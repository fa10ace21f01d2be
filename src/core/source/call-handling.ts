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
  const isDefined = definitions.length > 0;
  return {
    awaits:
      language !== "python"
        ? /\basync|\bawait|promise|\bresolve|\breject|\bfetch|\.then\(/i.test(
            [said, ...code].join("\n"),
          )
        : isDefined
          ? definitions.some((text) => text.includes(`async def ${name}(`))
          : /\basync|\bcoroutine|\bawait/i.test(words),
    drains: /\byields?\b|\bgenerator|\blaz(?:y|ily)\b|\b(?:an|->|:) ?(?:async ?)?iterator/i.test(
      said,
    ),
    isArray: language === "python" && /\b(?:numpy|pandas)\b/i.test([said, ...code].join("\n")),
  };
}
