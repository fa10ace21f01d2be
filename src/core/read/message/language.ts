import { Refusal } from "../../refusal.ts";

/** For each language: its file extension first, then the other ways to name it. */
const LANGUAGES = new Map(
  Object.entries({
    python: "py py3 python3 pycon ipython",
    javascript: "js node nodejs node.js mjs cjs jsx ecmascript",
    typescript: "ts tsx mts cts",
    go: "go golang",
    rust: "rs",
    java: "java",
    c: "c h",
    "c++": "cpp cc cxx hpp",
    "c#": "cs csharp",
    ruby: "rb",
    php: "php",
    kotlin: "kt",
    swift: "swift",
    scala: "scala",
    haskell: "hs",
    elixir: "ex",
    lua: "lua",
    perl: "pl",
    dart: "dart",
    julia: "jl",
    zig: "zig",
    r: "r",
    bash: "sh",
    powershell: "ps1",
    sql: "sql sqlite sqlite3",
    postgresql: "sql postgres psql pgsql plpgsql",
    mysql: "sql mariadb",
    "t-sql": "sql tsql mssql",
    "pl/sql": "sql plsql",
    ocaml: "ml",
    clojure: "clj",
    erlang: "erl",
    "f#": "fs fsharp",
    cobol: "cob",
    fortran: "f90",
    groovy: "groovy",
    lisp: "lisp elisp scheme racket",
    matlab: "m octave",
    solidity: "sol",
    vba: "bas vb",
  }).map(([language, names]) => [language, names.split(" ")]),
);

/** The language that a word, a fence's tag or an extension stands for. */
export function languageCalled(word: string): string | undefined {
  const name = word
    .trim()
    .toLowerCase()
    .replace(/^(python) ?[\d.]+$/, "$1");
  return [...LANGUAGES].find(([language, names]) => language === name || names.includes(name))?.[0];
}

export function languageOfPath(path: string): string | undefined {
  return path.includes(".") ? languageCalled(path.slice(path.lastIndexOf(".") + 1)) : undefined;
}

export function defaultFile(language: string): string {
  if (language === "java") return "Solution.java";
  return `solution.${LANGUAGES.get(language)?.[0] ?? "txt"}`;
}

/** The name that a language shares with those whose files look the same. */
export function familyOf(language: string | undefined): string | undefined {
  const isSql = LANGUAGES.get(language ?? "")?.[0] === "sql";
  return isSql ? "sql" : language?.replace("typescript", "javascript");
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

// Names that are also everyday words count only with a capital, and after "in" or before "function".
const PLAIN =
  "python3?|javascript|typescript|node\\.?js|golang|kotlin|haskell|php|powershell|c\\+\\+|c#|js|ts";
const CAPITAL = "Go|Rust|Java|C|R|Ruby|Swift|Scala|Elixir|Lua|Perl|Dart|Julia|Zig|Bash|Node|SQL";
const EDGE = "(?![\\w+#'’-]|\\.\\w)";
const NOUN = "function|program|script|class|method|code|version|solution|query|implementation";
const MENTIONS = [
  new RegExp(`\\b(?:in|using|use|with) (?:plain |modern |pure )?(${PLAIN})${EDGE}`, "gi"),
  new RegExp(
    `\\b(?:[Ii]n|[Uu]sing|[Uu]se) (${CAPITAL}|rust|java|ruby|bash)${EDGE}(?! (?:that|which|such))`,
    "g",
  ),
  new RegExp(`(?<![\\w.])(${CAPITAL}|rust|java|ruby|bash|node(?= script))(?= (?:${NOUN})\\b)`, "g"),
  new RegExp(`(?<![\\w.])(${PLAIN})${EDGE}(?![(=,)]| =)`, "gi"),
  /\b[\w-]{1,40}\.(py|js|mjs|ts|go|rs|java|rb|cpp)\b/g,
];
const COMPARING = /\b(?:like|as|unlike|than|not|from|similar to|no)(?: it| it is| in| the)* $/i;
const PORTING = new RegExp(
  `\\b(?:convert|port|translate|rewrite|redo|same|now|again|do it|do that)\\b[^.\\n]{0,60}?\\b(?:to|into|in) (${PLAIN}|${CAPITAL})${EDGE}`,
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

const SYNTAX: [string, RegExp][] = [
  ["bash", /^#!.{0,20}\b(?:ba)?sh\b/],
  [
    "sql",
    /^(?:--.*\n){0,5}(?:select\s[^;]{1,2000}?\bfrom\s|with (?:recursive )?\w+ as ?\(|create table |insert into |delete from |update \w+\s+set )/i,
  ],
  [
    "python",
    /^[ \t]{0,40}(?:(?:async )?def .{1,200}[:(,]|from [\w.]+ import |class \w+(?:\(.{0,80}\))?:|import [\w.]+$|File ".{1,200}\.py")/m,
  ],
  ["go", /^package \w+$|^func [\w(]|^--- FAIL: |^goroutine \d/m],
  ["rust", /^(?:pub )?fn \w+|\blet mut /m],
  ["c++", /\bstd::|^using namespace |^#include <\w+>/m],
  ["c", /^#include [<"]/m],
  ["c#", /^using System|\bConsole\.Write/m],
  [
    "java",
    /\bpublic (?:static|class|final) |\bSystem\.out\.|\b(?:public|private|static) (?:int|long|double|boolean|void|char|String|List<.{1,40}>)(?:\[\]){0,3} \w+\(/,
  ],
  ["php", /<\?php/],
  ["ruby", /^def \w+[^:\n]{0,80}\n[^]{0,400}?^end$/m],
  [
    "typescript",
    /(?:[(,] ?\w{1,40}\??|\)|\b(?:const|let|private|readonly) \w{1,40}): (?:string|number|boolean|void|any|unknown|T\b|(?:Promise|Array|Record|Map)<)|^(?:export )?(?:interface \w+|type \w+ =)|\.ts:\d+/m,
  ],
  [
    "javascript",
    /\bfunction\b ?\*? ?[\w$]{0,80} ?\(|^[ \t]{0,40}(?:const|let|var|export) |\bconsole\.|\) ?=> ?[{(\w]|\bexpect\(|\bassert\.\w+\(|^class \w+.{0,80}\{|\.[cm]?js:\d+/m,
  ],
  ["python", /^assert |\b(?:print|input)\(/m],
];

export function languageOfSyntax(code: string): string | undefined {
  return SYNTAX.find(([, pattern]) => pattern.test(code))?.[0];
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
