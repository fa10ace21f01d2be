import { outline, parses } from "./definitions.ts";
import { hasParser } from "./language.ts";
import { isDefinition } from "./statement.ts";

const PYTHON_BUILTINS = new RegExp(
  `^(?:__\\w+__|[A-Z]\\w*(?:Error|Warning|Exception|ExceptionGroup|Iteration|Exit|Interrupt)|${`
  Ellipsis Exception ExceptionGroup NotImplemented Warning abs aiter all anext any ascii bin bool breakpoint
  bytearray bytes callable chr classmethod compile complex delattr dict dir divmod enumerate eval
  exec exit filter float format frozenset getattr globals hasattr hash help hex id input int
  isinstance issubclass iter len list locals map max memoryview min next object oct open ord pow
  print property quit range repr reversed round set setattr slice sorted staticmethod str sum super
  tuple type vars zip`
    .trim()
    .replace(/\s+/g, "|")})$`,
);
/** Beside the standard's own. `document` is not here, since a page's content must be supplied. */
const SCRIPT_GLOBALS =
  /^(?:__dirname|__filename|arguments|require|module|exports|process|global|Buffer|assert|(?:set|clear)Immediate|window|location|history|\w+Storage|\w*(?:Element|Event)|Node|\w+Observer|\w+EventListener|matchMedia|DOMParser|\w+AnimationFrame|getComputedStyle)$/;

/** The names that a file's definitions read and nothing in it binds. Scopes are not told apart. */
export function undefinedNames(language: string, source: string): string[] {
  if (!hasParser(language) || !parses(language, source) || /import \*$/m.test(source)) return [];
  const statements = outline(language, source);
  const bound = new Set(statements.flatMap(({ names }) => names));
  const own = new Set(statements.filter(isDefinition).flatMap(({ names }) => names));
  // The runners step over a demonstration, so what it lacks is not needed.
  const needed = statements.filter(
    (each) => isDefinition(each) || !each.uses.some((name) => own.has(name)),
  );
  const isBuiltIn = (name: string): boolean =>
    language === "python"
      ? PYTHON_BUILTINS.test(name)
      : name in globalThis || SCRIPT_GLOBALS.test(name);

  const unbound = [...new Set(needed.flatMap(({ uses }) => uses))].filter(
    (name) => !bound.has(name) && !isBuiltIn(name),
  );
  if (unbound.length === 0) return [];
  const words = source.match(/(?<![\w$.])[\p{ID_Start}_$][\p{ID_Continue}$]*/gu) ?? [];
  const written = new Set(words);
  // Bindings that the outline does not report.
  const bindings = source.match(/^[ \t]*(?:case|import|from|global) .*|\w+ ?:=|\btypeof \w+/gm);
  const excused = new Set(bindings?.join(" ").match(/\w+/g));
  const missing = unbound.filter((name) => written.has(name) && !excused.has(name));
  return missing.filter((name) => !isMisspelling(name, written, unbound));
}

/** A slip of the keyboard is the code's own bug, and a stand-in would hide it. */
function isMisspelling(name: string, written: Set<string>, unbound: string[]): boolean {
  if (name.length < 5) return false;
  const shortenings = (word: string): string[] => [
    word,
    ...Array.from(word, (_, index) => word.slice(0, index) + word.slice(index + 1)),
  ];
  const near = new Set(shortenings(name));
  return [...written].some(
    (other) =>
      Math.abs(other.length - name.length) <= 1 &&
      !unbound.includes(other) &&
      // `User` beside `user`, or `users`, is a name of its own.
      other.toLowerCase().replace(/s$/, "") !== name.toLowerCase().replace(/s$/, "") &&
      shortenings(other).some((each) => near.has(each)),
  );
}
