import { outline } from "../../core/source/definitions.ts";
import { isDefinition, type Statement, textOf } from "../../core/source/statement.ts";
import type { Sources } from "./reported-place.ts";

/** A top-level statement of the user's code. */
export interface Part {
  /** What it binds, and a class's methods. */
  names: string[];
  text: string;
  isDefinition: boolean;
}

export function wordsIn(text: string): Set<string> {
  return new Set(text.match(/[\p{ID_Continue}$]+/gu));
}

export function partsOf({ language, files }: Sources): Part[] {
  const namesOf = ({ names, members }: Statement): string[] => [
    ...names,
    ...members.filter(isDefinition).flatMap(namesOf),
  ];
  return Object.values(files).flatMap((source) =>
    outline(language, source)
      .filter(({ kind }) => kind !== "import")
      .map((statement) => ({
        names: namesOf(statement),
        text: textOf(statement, source.split("\n")),
        isDefinition: isDefinition(statement),
      })),
  );
}

export function partsNamedIn(text: string, parts: Part[]): Part[] {
  const words = wordsIn(text);
  return parts.filter(({ names }) => names.some((name) => words.has(name)));
}

/** These parts, and all that they name in turn. It may hold more than a run reaches, and never less. */
export function reachOf(start: Part[], parts: Part[]): Part[] {
  const reached = new Set(start);
  for (const { text } of reached) for (const part of partsNamedIn(text, parts)) reached.add(part);
  return [...reached];
}
