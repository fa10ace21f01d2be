import { defineProfile } from "../../profile.ts";

/** A test's `call`. It stands for the rows of the main file's last statement. */
export const THE_ROWS = "-- the rows";
export const THE_ROWS_IN_ORDER = "-- the rows, in order";

export const sql = defineProfile({
  name: "sql",
  title: "SQL",
  extensions: ["sql"],
  aliases: ["sqlite", "sqlite3"],
  comment: "--",
  isAuxiliary: true,
  tag: /sql|^postgres/,
  mentions: { ambiguous: "SQL" },
  signs:
    /^(?:--.*\n){0,5}(?:select\s[^;]{1,2000}?\bfrom\s|with (?:recursive )?\w+ as ?\(|create table |insert into |delete from |update \w+\s+set )/i,
  isSuggestedBy: (prose) =>
    /\b(?:query|sqlite|postgres\w*|mysql)\b/i.test(prose) &&
    /\b(?:tables?|rows?|columns?|(?:sqlite|postgres\w*|mysql) query)\b/i.test(prose) &&
    !/\b(?:function|class|method)\b/i.test(prose),
  dialect: { said: /\bsqlite/i },
  grammar: () => "sql",
  assertion({ call, expected }) {
    const order = call === THE_ROWS_IN_ORDER ? " in order" : "";
    return expected === undefined ? call : `-- expect${order}: ${expected}`;
  },
});
