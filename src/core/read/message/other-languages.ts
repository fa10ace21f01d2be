import { THE_ROWS, THE_ROWS_IN_ORDER } from "../../../languages/sql/syntax/profile.ts";
import type { Files } from "../../record/files.ts";
import type { Example, Fragment } from "../../record/intake.ts";
import type { TestBody } from "../../record/test.ts";
import { outline } from "../../source/definitions.ts";
import { isSql, masked, statementsOf } from "../../source/lexing.ts";
import {
  asksForOrder,
  isQuery,
  missingTables,
  prepares,
} from "../../../languages/sql/syntax/statements.ts";
import { hasParser } from "../../source/language.ts";
import type { Statement } from "../../source/statement.ts";
import type { Block } from "./blocks/block.ts";

const ASSERTS = /^[ \t]{0,80}(?:assert|#\[test\]|@Test)|\*testing\.T\b|^-- ?expect/m;
const FAILS_BY_HAND = /\b[Aa]ssert|\bexit [1-9]|^(?:\[\[?|test) /m;
const GO_BUILT_IN =
  /^(?:func|import|append|cap|clear|close|copy|delete|len|make|max|min|new|panic|print|println|recover|any|bool|byte|rune|string|error|(?:u?int|float|complex)\d*)$/;
const SHELL_LOGIC = /^#!|\$[\w{(]| \| |; (?:do|then)\b|^(?:find|sed|awk|grep) /m;
const SHELL_EXAMPLE =
  /`([\w./-]+(?: [^`\n]{1,200})?)` (?:should|must) (?:print|output|echo|give|return) ([`"])(.{0,200}?)\2/g;
const NAMED_TABLE =
  /\btable:? (?:called |named )?`?(\w+)(?:`| ?\()|`?\b(\w+)`? table\b|\b(\w+)\(\w+(?: \w+)?, /gi;
const NO_TABLE = /^(?:an?|the|this|that|my|one|each|same)$/i;
const WANTED_TABLE =
  /\b(?:expect\w*|desired|want\w*|should)\b[^\n|]{0,80}\n(?:\s|`{3}\w*|[-+]{3,})*((?:[-+ ]*\n|[^\n|]*\|.*\n?){2,60})/i;

/** What code is there for in a language with no parser here. `isEmpty` says that it does no work. */
export function roleWithoutParser(
  code: string,
  language: string,
  isEmpty: (definition: string) => boolean,
): "stub" | "implementation" | "tests" | "loose" {
  const own = withoutTests(outline(language, code));
  if (isSql(language) && isQuery(code)) return "implementation";
  if (own.length === 0 && ASSERTS.test(code)) return "tests";
  if (language === "go" && testsOtherGo(code)) return "tests";
  if (isSql(language) || code.startsWith("$ ")) return "loose";
  if (language === "bash")
    return own.length > 0 || SHELL_LOGIC.test(code) ? "implementation" : "loose";
  const defines =
    own.length > 0 ||
    /^[ \t]{0,40}(?:func|fn|pub fn|def|public|static|int|void|class) /m.test(code);
  if (defines) return isEmpty(code) ? "stub" : "implementation";
  const isUnknown = !/^(?:go|rust|java)$/.test(language);
  return isUnknown && /[=;(]|->|\bend\b|\.$/m.test(code) ? "implementation" : "loose";
}

function withoutTests(definitions: Statement[]): Statement[] {
  return definitions.filter(({ names }) => !/^[Tt]est|Tests?$/.test(names[0] ?? ""));
}

/** A script that defines at most a `main`, uses what another block defines, and fails by hand. */
export function checksOtherCode(code: string, blocks: string[], language: string): boolean {
  if (hasParser(language) || isSql(language) || !FAILS_BY_HAND.test(code)) return false;
  const namesIn = (block: string): string[] =>
    withoutTests(outline(language, block)).flatMap(({ names }) =>
      names.filter((name) => name !== "main"),
    );
  const words = new Set(code.match(/\w+/g));
  return namesIn(code).length === 0 && blocks.flatMap(namesIn).some((name) => words.has(name));
}

/** Tests, perhaps with helpers, that call a function which is not among them. */
function testsOtherGo(code: string): boolean {
  const visible = masked("go", code);
  const called = visible.match(/(?<![\w.\]])\w+(?=\()/g) ?? [];
  const isOther = (name: string): boolean =>
    !GO_BUILT_IN.test(name) &&
    !new RegExp(`(?:func|type|var|\\)) ${name}\\b|\\b${name}(?: :=| func)`).test(visible);
  return visible.includes("*testing.T") && called.some(isOther);
}

/** The user's own tables and rows, and the tables that a harness has to make. */
export function tablesOf(
  language: string,
  blocks: Block[],
  sources: Files[],
  inherited: string | undefined,
): { schema?: string; fragment?: Fragment } {
  if (!isSql(language)) return {};
  const code = blocks.filter(({ kind, text }) => kind === "code" && !/^-- ?expect/m.test(text));
  const texts = [
    ...code.map(({ text }) => text),
    ...sources.flatMap((files) => Object.values(files)),
  ];
  const given = texts.flatMap((text) => statementsOf("sql", text).filter(prepares));
  const statements = new Set(given.map(({ text }) => text.replace(/;?$/, ";")));
  const schema = [...statements].join("\n") || inherited;
  const words = blocks.map(({ raw }) => raw).join("\n");
  const named = Array.from(words.matchAll(NAMED_TABLE), (match) => match.slice(1).join(""));
  const queries = texts.filter(isQuery);
  const missing =
    queries.length > 0 || schema
      ? missingTables([schema, ...queries].join(";\n"))
      : [...new Set(named.filter((name) => !NO_TABLE.test(name)))];
  if (!schema && queries.length === 0 && missing.length === 0) missing.push("the tables");
  return { schema, ...(missing.length > 0 && { fragment: { missing, indent: "" } }) };
}

/** A table that the user wants, as a test on the rows that they pasted. Its first row is its heading. */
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

/** Commands in backticks with what they should print. A call in brackets is no command. */
export function shellExamples(prose: string): Example[] {
  return Array.from(prose.matchAll(SHELL_EXAMPLE), ({ 0: words, 1: call = "", 3: prints }) => ({
    meaning: "wanted",
    body: { form: "call", call, prints },
    prose: words,
  }));
}
