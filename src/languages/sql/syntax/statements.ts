import type { TestBody } from "../../../core/record/test.ts";
import { cut, masked, type Piece } from "../../../core/source/lexing.ts";
import { THE_ROWS, THE_ROWS_IN_ORDER } from "./profile.ts";

const TABLE = String.raw`(?:\w+\.)?"?([a-z_]\w*)"?`;
const CREATED = new RegExp(
  String.raw`^create\s+(?:\w+\s+){0,3}?(?:table|view)\s+(?:if not exists\s+)?${TABLE}`,
  "i",
);
const CHANGED = new RegExp(
  String.raw`(?:^|\)\s*)(?:insert(?: or \w+)? into|update|delete from)\s+${TABLE}`,
  "i",
);
const USED = new RegExp(
  String.raw`(?<!\b(?:distinct|do|for) |\b(?:extract|trim|substring)\([^()]{0,40})\b(?:from|join|into|update)\s+${TABLE}(?![\w.(])`,
  "gi",
);
const EXPECTATION =
  /^[ \t]*-- ?expect(?:ed|s)?(?: rows)?,?( in order)?:(.*(?:\n[ \t]*-- *\(.*)*)/gim;

export function statementsOf(source: string): Piece[] {
  return cut("sql", source, /[()[\]{};]/g, (_, before) => {
    const isInTrigger = /^create\s+(?:\w+\s+)?trigger\b[^]*\bbegin\b/i.test(before);
    return !isInTrigger || /\bend$/i.test(before);
  });
}

export function createdTable({ code }: Piece): string | undefined {
  return CREATED.exec(code)?.[1]?.toLowerCase();
}

export function changedTable({ code }: Piece): string | undefined {
  return /\breturning\b/i.test(code) ? undefined : CHANGED.exec(code)?.[1];
}

export function addsRows({ code }: Piece): boolean {
  return /^insert\b/i.test(code) && !/\bon conflict\b|^insert or\b|\bfrom\b/i.test(code);
}

/** It makes a table or fills one with given rows, so it prepares for a query and is not one. */
export function prepares(piece: Piece): boolean {
  return (
    /^(?:create\s+(?:temp\w*\s+)?(?:table\b[^(]*(?<!\bas\b[^(]*)\(|type\b)|drop table if\b)/i.test(
      piece.code,
    ) || addsRows(piece)
  );
}

export function isQuery(source: string): boolean {
  return statementsOf(source).some(
    (piece) =>
      !prepares(piece) &&
      /^\(?(?:select|with|insert|update|delete|create|alter|merge)\b/i.test(piece.code),
  );
}

/** The tables that the source reads or writes, and does not define. */
export function missingTables(source: string): string[] {
  const code = masked("sql", source);
  const defined = [
    ...statementsOf(source).flatMap((piece) => createdTable(piece) ?? []),
    ...(code.toLowerCase().match(/\b\w+(?=(?: ?\([\w, ]*\))?\s+as\s+(?:\w+\s+)?\()/g) ?? []),
  ];
  const used = Array.from(code.matchAll(USED), ([, name = ""]) => name.toLowerCase());
  return [...new Set(used)].filter((name) => !defined.includes(name) && name !== "lateral");
}

/** Whether the last statement orders its result, and not just a window or a subquery. */
export function asksForOrder(source: string): boolean {
  const code = statementsOf(source).at(-1)?.code ?? "";
  const tail = code
    .split(/\border\s+by\b/i)
    .slice(1)
    .at(-1);
  return tail !== undefined && tail.split("(").length === tail.split(")").length;
}

/**
 * Each test is the statements that set rows up, then `-- expect:` and the rows. It starts from
 * empty tables, and keeps only the tables that earlier tests made.
 */
export function readSqlTests(source: string, isOrdered: boolean): TestBody[] {
  const empty = "-- empty tables";
  const tables: string[] = [];
  const tests: TestBody[] = [];
  const add = (text: string, inOrder: boolean, rows?: string): void => {
    const steps = statementsOf(text).filter(({ code }) =>
      /^(?:insert|replace|create|update|delete|alter)\b/i.test(code),
    );
    const ended = ({ text: step }: Piece): string => step.replace(/;?$/, ";");
    // A test with no setup at all would run on the user's own rows.
    const setup = [...new Set([...tables, ...steps.map(ended)])].join("\n") || empty;
    tables.push(...steps.filter(createdTable).map(ended));
    const expected = rows
      ?.replace(/\n\s*--/g, ",")
      .replace(/,\s*,/g, ",")
      .replace(/^[\s,]+|[\s;]+$/g, "");
    if (expected === undefined && !steps.some(addsRows)) return;
    tests.push({
      form: "call",
      setup,
      call: inOrder ? THE_ROWS_IN_ORDER : THE_ROWS,
      ...(expected?.match(/^(?:\(|no rows)/) && { expected }),
    });
  };
  let done = 0;
  for (const { 0: whole, 1: inOrder, 2: rows, index } of source.matchAll(EXPECTATION)) {
    add(source.slice(done, index), isOrdered || inOrder !== undefined, rows);
    done = index + whole.length;
  }
  // Without expectations, each paragraph is a bare input.
  for (const rest of source.slice(done).split(/(?<=;)[ \t]*\n\s*\n/)) add(rest, isOrdered);
  return tests;
}
