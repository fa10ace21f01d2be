import type { TestBody } from "../../../core/record/test.ts";
import type { Tables } from "../../syntax.ts";
import { THE_ROWS, THE_ROWS_IN_ORDER } from "./profile.ts";
import {
  asksForOrder,
  createdTable,
  isQuery,
  missingTables,
  prepares,
  statementsOf,
} from "./statements.ts";

const NAMED_TABLE =
  /\btable:? (?:called |named )?`?(\w+)(?:`| ?\()|`?\b(\w+)`? table\b|\b(\w+)\(\w+(?: \w+)?, /gi;
const NO_TABLE = /^(?:an?|the|this|that|my|one|each|same)$/i;
const WANTED_TABLE =
  /\b(?:expect\w*|desired|want\w*|should)\b[^\n|]{0,80}\n(?:\s|`{3}\w*|[-+]{3,})*((?:[-+ ]*\n|[^\n|]*\|.*\n?){2,60})/i;

export function schemaIn(
  sources: string[],
  words: string,
  inherited: string | undefined,
): ReturnType<Tables["schemaIn"]> {
  const given = sources.flatMap((text) => statementsOf(text).filter(prepares));
  const statements = new Set(given.map(({ text }) => text.replace(/;?$/, ";")));
  const schema = [...statements].join("\n") || inherited;
  const named = Array.from(words.matchAll(NAMED_TABLE), (match) => match.slice(1).join(""));
  const queries = sources.filter(isQuery);
  const missing =
    queries.length > 0 || schema
      ? missingTables([schema, ...queries].join(";\n"))
      : [...new Set(named.filter((name) => !NO_TABLE.test(name)))];
  if (!schema && queries.length === 0 && missing.length === 0) missing.push("the tables");
  return { schema, ...(missing.length > 0 && { fragment: { missing, indent: "" } }) };
}

/** The wanted table's first row is its heading. */
export function wantedRows(message: string, query: string): TestBody[] {
  const table = /\binsert into\b/i.test(message + query)
    ? WANTED_TABLE.exec(message)?.[1]
    : undefined;
  const rows = (table?.split("\n") ?? [])
    .filter((line) => /\w/.test(line))
    .slice(1)
    .map((line) =>
      line
        .replace(/^\s*\||\|\s*$/g, "")
        .split("|")
        .map(sqlValue),
    );
  if (rows.length === 0) return [];
  const expected = rows.map((cells) => `(${cells.join(", ")})`).join(", ");
  return [{ form: "call", call: asksForOrder(query) ? THE_ROWS_IN_ORDER : THE_ROWS, expected }];
}

function sqlValue(cell: string): string {
  const text = cell.trim().replace(/^'(.*)'$/, "$1");
  if (/^(?:null|)$/i.test(text)) return "NULL";
  return /^(?:-?[1-9]\d*(?:\.\d+)?|true|false)$/i.test(text)
    ? text
    : `'${text.replaceAll("'", "''")}'`;
}

/** Tests bring their own rows. A statement with no closing bracket was cut off. */
export function readHarness(code: string): ReturnType<Tables["readHarness"]> {
  const tables = statementsOf(code).filter(
    (piece) => createdTable(piece) && /\)\s*;?$/.test(piece.code),
  );
  if (tables.length === 0) return { unreadable: "The reply holds no CREATE TABLE statement." };
  return { source: tables.map(({ text }) => text.replace(/;?$/, ";\n")).join("") };
}
