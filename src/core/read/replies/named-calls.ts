import { isAnalysed, syntaxOf } from "../../../languages/syntaxes.ts";
import type { TestBody } from "../../record/test.ts";
import { parses } from "../../source/definitions.ts";

const LONGEST_CALL = 300;
const MOST_CALLS = 5;
const KNOWN_NAMES = new Set([
  "undefined",
  "NaN",
  "Infinity",
  "float",
  "set",
  "range",
  "Map",
  "Set",
]);

/** The calls that prose spells out with values, such as "it breaks on mean([])", as bare inputs. */
export function callsNamedIn(prose: string, name: string | null, language: string): TestBody[] {
  if (name === null || !isAnalysed(language)) return [];
  const calls = new Set<string>();
  for (
    let at = prose.indexOf(`${name}(`);
    at >= 0 && calls.size < MOST_CALLS;
    at = prose.indexOf(`${name}(`, at + 1)
  ) {
    if (/[\w$.]/.test(prose.charAt(at - 1))) continue;
    const rest = prose.slice(at, at + LONGEST_CALL).split("\n")[0] ?? "";
    const call = [...rest.matchAll(/\)/g)]
      .map(({ index }) => rest.slice(0, index + 1))
      .find((text) => parses(language, text));
    // "f()" and "f(x)" are how people name a function.
    if (!call || call === `${name}()` || call.includes("...")) continue;
    const free = syntaxOf(language)
      .variables(call)
      .filter((each) => each.name !== name && !KNOWN_NAMES.has(each.name));
    if (free.length === 0) calls.add(call);
  }
  return [...calls].map((call) => ({ form: "call", call }));
}
