import { outline } from "./definitions.ts";
import { isDefinition, type Statement, textOf } from "./statement.ts";

/** The statements of the original that a change rewrites or removes, and all that use those. */
export function affectedBy(language: string, before: string, after: string): Statement[] {
  const [old, changed] = [textsOf(language, before), textsOf(language, after)];
  const [oldTexts, newTexts] = [new Set(old.values()), new Set(changed.values())];
  const affected = new Set([...old.keys()].filter((each) => !newTexts.has(old.get(each) ?? "")));
  const added = [...changed].filter(([, text]) => !oldTexts.has(text)).map(([each]) => each);

  // A statement such as `RATES["vip"] = 2` binds no name, and changes what it uses.
  const touches = (each: Statement): string[] => (each.names.length > 0 ? each.names : each.uses);
  const names = new Set([...affected, ...added].flatMap(touches));
  for (const name of names) {
    for (const statement of old.keys()) {
      if (!statement.uses.includes(name) && !statement.names.includes(name)) continue;
      affected.add(statement);
      for (const bound of statement.names) names.add(bound);
    }
  }
  return [...old.keys()].filter((statement) => affected.has(statement));
}

/** A definition and those that it uses. All of them, for a name that is not defined. */
export function neededBy(language: string, source: string, name: string | null): Statement[] {
  const definitions = outline(language, source).filter(isDefinition);
  const named = (wanted: string | undefined): Statement[] =>
    definitions.filter(({ names }) => wanted !== undefined && names.includes(wanted));
  const needed = new Set(named(name?.split(".")[0]));
  for (const { uses } of needed) for (const used of uses.flatMap(named)) needed.add(used);
  return needed.size > 0 ? [...needed] : definitions;
}

function textsOf(language: string, source: string): Map<Statement, string> {
  const lines = source.split("\n");
  const statements = outline(language, source).filter(({ kind }) => kind !== "guard");
  return new Map(statements.map((statement) => [statement, textOf(statement, lines)]));
}
