import { languageCalled, LANGUAGES, profileOf } from "../../../languages/index.ts";
import type { Profile } from "../../../languages/profile.ts";
import { Refusal } from "../../refusal.ts";

export function languageOfPath(path: string): string | undefined {
  return path.includes(".") ? languageCalled(path.slice(path.lastIndexOf(".") + 1)) : undefined;
}

export function defaultFile(language: string): string {
  return profileOf(language).defaultFile;
}

export function familyOf(language: string | undefined): string | undefined {
  return language && profileOf(language).family;
}

/** What is said outright counts before what only one database understands. */
const SQL_DIALECTS: [string, RegExp][] = [
  ["sql", /\bsqlite/i],
  ["postgresql", /\bpostgres|\bpsql\b/i],
  ["mysql", /\bmysql|\bmariadb/i],
  ["t-sql", /\bsql server|\bt-?sql\b|\bmssql/i],
  ["pl/sql", /\boracle\b|\bpl\/?sql/i],
  [
    "postgresql",
    /\bdistinct on\b|[\w)']::\w|\b(?:ilike|jsonb|timestamptz|date_trunc|array_agg|lateral)\b|\binterval '|\bserial primary/i,
  ],
  ["mysql", /\bauto_increment\b|\bengine ?=|\bdate_(?:format|sub|add)\(/i],
  ["t-sql", /\bselect top\b|\bgetdate\(|\b(?:cross|outer) apply\b/i],
];

/** SQL is SQLite's, unless the text shows another database. */
export function withDialect(language: string, text: string): string {
  if (language !== "sql") return language;
  return SQL_DIALECTS.find(([, pattern]) => pattern.test(text))?.[0] ?? language;
}

export function chosenLanguage(given: string | undefined): string | undefined {
  const name = given?.trim().toLowerCase();
  if (!name || name === "auto") return undefined;
  if (/^[a-z][a-z\d+#. -]{0,29}$/.test(name)) return languageCalled(name) ?? name;
  throw new Refusal(
    "bad_language",
    "`language` is not the name of a language. Give one such as python, javascript or typescript, or leave it out.",
  );
}

function mentioned(how: keyof NonNullable<Profile["mentions"]>): string {
  return LANGUAGES.flatMap(({ mentions }) => mentions?.[how] ?? []).join("|");
}

const PLAIN = mentioned("plain");
const AMBIGUOUS = mentioned("ambiguous");
const EDGE = "(?![\\w+#'’-]|\\.\\w)";
const NOUN = "function|program|script|class|method|code|version|solution|query|implementation";
const MENTIONS = [
  new RegExp(`\\b(?:in|using|use|with) (?:plain |modern |pure )?(${PLAIN})${EDGE}`, "gi"),
  new RegExp(`\\b(?:[Ii]n|[Uu]sing|[Uu]se) (${AMBIGUOUS})${EDGE}(?! (?:that|which|such))`, "g"),
  new RegExp(`(?<![\\w.])(${AMBIGUOUS})(?= (?:${NOUN})\\b)`, "g"),
  new RegExp(`(?<![\\w.])(${PLAIN})${EDGE}(?![(=,)]| =)`, "gi"),
  new RegExp(`\\b[\\w-]{1,40}\\.(${mentioned("extension")})\\b`, "g"),
];
const COMPARING = /\b(?:like|as|unlike|than|not|from|similar to|no)(?: it| it is| in| the)* $/i;
const PORTING = new RegExp(
  `\\b(?:convert|port|translate|rewrite|redo|same|now|again|do it|do that)\\b[^.\\n]{0,60}?\\b(?:to|into|in) (${PLAIN}|${AMBIGUOUS})${EDGE}`,
  "i",
);

export function languageInWords(prose: string): string | undefined {
  if (/\bshell (?:script|function|one-liner)\b/i.test(prose) && !/python|node\b/i.test(prose))
    return "bash";
  for (const pattern of MENTIONS) {
    for (const { 1: name = "", index } of prose.matchAll(pattern)) {
      const isComparison = COMPARING.test(prose.slice(Math.max(0, index - 24), index));
      // A function that builds an SQL query is not written in SQL.
      const isData =
        name === "SQL" && /\b(?:a|the) (?:\w+ )?(?:function|class) /.test(prose.slice(0, index));
      if (!isComparison && !isData) return languageCalled(name);
    }
  }
  return undefined;
}

/** The language that the user wants code turned into. */
export function portedTo(prose: string): string | undefined {
  const name = PORTING.exec(prose)?.[1] ?? "";
  return /^(?:go|c|r|node|swift|dart)$/.test(name) ? undefined : languageCalled(name);
}

export function languageOfSyntax(code: string): string | undefined {
  return (
    LANGUAGES.find(({ signs }) => signs?.test(code)) ??
    LANGUAGES.find(({ weakSigns }) => weakSigns?.test(code))
  )?.name;
}

/** What the examples' own spelling suggests. `true` alone is also English, and how LeetCode writes. */
export function languageOfLiterals(prose: string): string | undefined {
  const asksForQuery =
    /\b(?:query|sqlite|postgres\w*|mysql)\b/i.test(prose) &&
    /\b(?:tables?|rows?|columns?|(?:sqlite|postgres\w*|mysql) query)\b/i.test(prose);
  if (asksForQuery && !/\b(?:function|class|method)\b/i.test(prose)) return "sql";
  if (/\b(?:True|False|None|ValueError|KeyError|IndexError)\b|>>> /.test(prose)) return "python";
  if (/\(\w{1,40}\??: (?:string|number|boolean)\b/.test(prose)) return "typescript";
  const isScript =
    /===|\bconsole\.log|\bPromise\b|\bRangeError\b|\bnew [A-Z]\w{0,40}\(|(?:returns?|gives|>) `?undefined/;
  const isCamel = /\b[a-z]{1,40}[A-Z]\w{0,40}\(/.test(prose);
  const hasScriptValue = /(?:returns?|gives|[>=[(,]) ?`?(?:true|false|null)\b|\{ ?\w{1,40}: /.test(
    prose,
  );
  return isScript.test(prose) || (isCamel && hasScriptValue) ? "javascript" : undefined;
}
