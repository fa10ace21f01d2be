import { defineSyntax, type Phrases } from "../../syntax.ts";
import { sql } from "./profile.ts";
import { asksForOrder, isQuery, readSqlTests, statementsOf } from "./statements.ts";
import { readHarness, schemaIn, wantedRows } from "./tables.ts";

export function sqlPhrases(name: string): Phrases {
  return {
    name,
    subject: "query",
    file: `It is one ${name} statement. The tables exist already, so do not create or fill them.`,
    tests:
      "The tables exist, and are empty when each test starts. A test is INSERT statements, then one line that begins `-- expect:` and lists the result's rows, each in parentheses, or says `no rows`. Begin it `-- expect in order:` where the task asks for an order. For a statement that changes a table, list that table's rows afterwards.",
    small:
      "Each test is one INSERT, then a line that begins `-- expect:` and lists the rows of the result in parentheses.",
    opening: () => "INSERT INTO",
    harness: "CREATE TABLE",
  };
}

export default defineSyntax(sql, {
  pieces: statementsOf,
  testFunction: undefined,
  tables: {
    isQuery,
    readTests: (source, query) => readSqlTests(source, asksForOrder(query)),
    wantedRows,
    schemaIn,
    readHarness,
  },
  phrases: sqlPhrases("SQLite"),
});
