import { isDefinition, type Statement } from "./statement.ts";

/** The names that a file's definitions read and nothing in it binds. Scopes are not told apart. */
export function unboundNames(
  source: string,
  statements: Statement[],
  isGlobal: (name: string) => boolean,
): string[] {
  if (/import \*$/m.test(source)) return [];
  const bound = new Set(statements.flatMap(({ names }) => names));
  const own = new Set(statements.filter(isDefinition).flatMap(({ names }) => names));
  // The runners step over a demonstration, so what it lacks is not needed.
  const needed = statements.filter(
    (each) => isDefinition(each) || !each.uses.some((name) => own.has(name)),
  );

  const unbound = [...new Set(needed.flatMap(({ uses }) => uses))].filter(
    (name) => !bound.has(name) && !isGlobal(name),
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
