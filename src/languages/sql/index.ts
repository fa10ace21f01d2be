import type { Frame } from "../../core/record/intake.ts";
import type { Piece } from "../../core/source/lexing.ts";
import { lineFinder } from "../../core/source/lines.ts";
import {
  addsRows,
  changedTable,
  createdTable,
  prepares,
  readSqlTests,
  statementsOf,
} from "./syntax/statements.ts";
import type { Report } from "../report.ts";
import { numberValue, sameValue, type Value } from "../value.ts";
import { readLiteral } from "../compiled/literals.ts";
import {
  type Code,
  isRunnable,
  type Language,
  type RawReport,
  RUNNER_FOLDER,
  filesIn,
  type RunnableBody,
} from "../language.ts";
import { THE_ROWS_IN_ORDER } from "./syntax/profile.ts";

const FILES = filesIn(
  RUNNER_FOLDER,
  import.meta.glob<string>("./runner/*.mjs", { query: "?raw", import: "default", eager: true }),
);
const NO_TABLE = /^no such table|^relation .* does not exist/;
const TRANSACTION = /^(?:begin|start transaction|commit|rollback|end)\b/i;

/** The tables, then the test's rows or else the user's, then the main file. */
function stepsOf(
  { sources, mainFile, harness = "" }: Code,
  body: RunnableBody,
): { text: string; frames: Frame[] }[] {
  const read = (text = ""): Piece[] =>
    statementsOf(text).filter(({ code }) => code !== ";" && !TRANSACTION.test(code));
  const { [mainFile]: main = "", ...others } = sources;
  const own = read(main);
  const given = read(body.form === "script" ? body.source : body.form === "call" ? body.setup : "");
  const answer = own.filter((piece) => !prepares(piece) || piece === own.at(-1));
  const known = [...[harness, ...Object.values(others)].flatMap(read), ...own].filter(prepares);
  const tables = [...known, ...given].filter(
    (piece) => !addsRows(piece) && prepares(piece) && !/^drop/i.test(piece.code),
  );
  const nameOf = (piece: Piece): string => createdTable(piece) ?? piece.code;
  const rows =
    given.some(addsRows) || (body.form === "call" && body.setup)
      ? []
      : read(harness).filter(addsRows);
  const before = [
    ...tables.filter((piece) => tables.find((first) => nameOf(first) === nameOf(piece)) === piece),
    ...rows,
    ...given.filter((piece) => !tables.includes(piece)),
  ].filter((piece) => !answer.includes(piece));

  const last = answer.at(-1);
  const changed = last && (changedTable(last) ?? createdTable(last));
  const after = read(body.form === "call" ? body.call : "").map(({ text }) => text);
  if (after.length === 0 && changed) after.push(`SELECT * FROM ${changed}`);
  const lineAt = lineFinder(main);
  return [
    ...before.map(({ text }) => ({ text, frames: [] })),
    ...answer.map(({ text, from }) => ({
      text,
      frames: [{ path: mainFile, line: lineAt(from), name: null }],
    })),
    ...after.map((text) => ({
      text,
      frames: [{ path: mainFile, line: lineAt(main.trimEnd().length), name: null }],
    })),
  ];
}

/** Engines and people write one value in several ways, so a cell is known by its text. */
function plain(cell: Value): Value {
  if (cell.kind === "sequence") return { ...cell, items: cell.items.map(plain) };
  if (cell.kind === "boolean") return { kind: "integer", text: cell.text === "true" ? "1" : "0" };
  if (cell.kind !== "string") return cell;
  if (/^-?(?:0|[1-9]\d*)$/.test(cell.text)) return { kind: "integer", text: cell.text };
  if (/^-?\d+\.\d+$/.test(cell.text)) return numberValue(Number(cell.text));
  return {
    ...cell,
    text: cell.text.replace(/^(\d{4}-\d\d-\d\d.*?)(?: 00:00:00)?(?:\+00)?$/, "$1"),
  };
}

function finish({ printed, ...report }: RawReport, body: RunnableBody | undefined): Report {
  if (printed && body?.form === "script") return judged({ printed, ...report }, body.source);
  if (!printed?.lines || body?.form !== "call") return report;
  const rowsIn = (text: string): Value | undefined => {
    const rows = readLiteral({ name: "sql" }, `[${text.replace(/^no rows.*/, "")}]`);
    const type = body.call === THE_ROWS_IN_ORDER ? "list" : "set";
    return rows?.kind === "sequence" ? plain({ ...rows, type }) : undefined;
  };
  const expected = body.expected === undefined ? undefined : rowsIn(body.expected);
  return { ...report, value: rowsIn(printed.lines.join()), expected };
}

/** A script passes by reaching its end, so one that expects other rows must not reach it. */
function judged(raw: RawReport, source: string): Report {
  const claims = readSqlTests(source, false).filter(
    (test) => test.form === "call" && test.expected,
  );
  const { value, expected, ...report } = finish(raw, claims.find(isRunnable));
  if (claims.length < 2 && (!value || (expected && sameValue(value, expected)))) return report;
  const message =
    claims.length > 1
      ? "A test may have only one `-- expect` line."
      : `The rows are ${value && write(value)}.`;
  return {
    ...report,
    exception: {
      types: ["AssertionError"],
      message,
      frames: [],
      deliberate: false,
      assertion: true,
    },
  };
}

function write(value: Value): string {
  if (value.kind === "string") return `'${value.text.replaceAll("'", "''")}'`;
  if (value.kind !== "sequence") return "text" in value ? value.text || "NULL" : "";
  const items = value.items.map(write).join(", ");
  return value.type === "tuple" ? `(${items})` : items || "no rows";
}

export function sqlLanguage(engine: "sql" | "postgresql"): Language {
  const serve = ["node", "--no-warnings", `${RUNNER_FOLDER}/serve.mjs`, engine];
  return {
    toolchain: "Node.js 24",
    sourcePath: /\.sql$/,
    runner: (code) => ({
      files: {
        ...FILES,
        [`${RUNNER_FOLDER}/plan.json`]: JSON.stringify(
          code.bodies.map((body) => stepsOf(code, body)),
        ),
      },
      serve,
      program: serve,
      env: {},
      finish(report, index) {
        const { message = "" } = report.exception ?? {};
        const lacksTables =
          !code.harness &&
          NO_TABLE.test(message) &&
          !code.sources[code.mainFile]?.match(/create table/i);
        // Rows that cannot be set up say nothing about the query.
        return lacksTables || report.stage === "setup"
          ? { ...report, blocked: message }
          : finish(report, code.bodies[index]);
      },
    }),
    // Running the file as a program is running it on the user's own rows.
    prepareTest: (_, index) => ({ form: "call", index }),
    write,
    signatures: () => [],
    calls: () => [],
    constants: () => [],
  };
}

export default sqlLanguage("sql");
