// Secrets in a table, which the heading of their column gives away.
import type { Found } from "./found.ts";
import { demandOf } from "./names.ts";
import { meets } from "./values.ts";

/** A longer table holds data, such as a list of common passwords, and would swell the record. */
const MOST_ROWS = 2000;

export function* foundByColumn(text: string, path = ""): Generator<Found> {
  if (!/\.[ct]sv$/i.test(path)) return;
  const [heading = "", ...rows] = text.split("\n", MOST_ROWS + 2);
  const separator = /[,;\t]/.exec(heading)?.[0];
  if (!separator || rows.length > MOST_ROWS) return;
  const names = heading.split(separator).map((name) => name.replaceAll('"', "").trim());
  const isSecret = names.map((name) => demandOf(name) === "any");
  if (!isSecret.includes(true)) return;

  const cell = `(?:"((?:[^"\n]|""){0,2000})"|([^${separator}\n]*))(${separator}|\n|$)`;
  let column = 0;
  for (const { 1: quoted, 2: plain, 3: end, indices } of text.matchAll(new RegExp(cell, "dg"))) {
    const [start = 0] = indices?.[1] ?? indices?.[2] ?? [];
    const value = quoted ?? plain ?? "";
    if (isSecret[column] && start > heading.length && meets("any", value)) {
      yield { start, value, name: names[column] ?? "" };
    }
    column = end === separator ? column + 1 : 0;
  }
}
