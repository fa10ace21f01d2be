// Secrets that a name gives away: DB_PASS = "…", "X-Api-Key": "…", Pwd=…;, --token ….
import { matchAt } from "../source/match-at.ts";
import { type Found, LITERAL, valueIn } from "./found.ts";
import { type Demand, demandOf, RATES } from "./names.ts";
import { isCode, lineAfter, lineBefore, openAt } from "./surroundings.ts";
import { meets } from "./values.ts";

const sticky = (...parts: string[]): RegExp => new RegExp(parts.join(""), "dy");
const { raw } = String;

const GAP = raw`[ \t]{0,40}`;
const NAME_END = raw`(?:\\?["'\x60])?[\])]{0,2}`;
const TYPE = raw`(?:\??: ?[\w&'[\]|<>. ]{1,40}?(?= ?=)| (?:string|\[\]byte)|\[\d*\])?`;
const WRAPPERS = raw`(?:(?:[({[]|(?:new )?(?:Some|String(?:::from)?|\[\]byte|Buffer\.from|\w{0,20}Secret\w{0,9}(?:::new)?|str|bytes|(?:base64\.)?b64decode|\w{0,20}[eE]ncoder(?:\(\))?\.encode)\()\s{0,40}){0,3}`;
const COMPARED = raw`\.(?:equals\w{0,10}|toBe|toEqual|to\.equal)\(`;
const OTHERWISE = raw`(?:\bor\b|\|\||\?\?|\belse\b|\bdefault(?:Value)? ?[=:]|\.(?:unwrap_or|orElse)\w{0,5}\((?:\|_?\|)?|(?:env|ENV|environ|Env|Property)(?:\.get|\.fetch)?\(["'][\w.]{1,60}["'],)`;

const ASSIGNED = sticky(
  NAME_END,
  TYPE,
  GAP,
  raw`(?:[:!?|]?={1,3}>?|:|<-|${COMPARED})\s{0,40}`,
  WRAPPERS,
  LITERAL,
);
/** Each follows a name, and finds a quoted value. */
const QUOTED = [
  ASSIGNED,
  sticky(NAME_END, raw`(?! ["'])[^\n;]{0,120}?`, OTHERWISE, GAP, LITERAL),
  sticky(raw`["'] (?:value|content)=`, LITERAL),
  sticky(raw`["']?,?\s{1,40}["']?value["']?: `, LITERAL),
];
const JOINED = sticky(raw`\s{0,80}(?:[+.\\]\s{0,80})?`, LITERAL, raw`(?! ?[:=])`);
const SPACED = sticky(raw`[ \t]{1,40}`, LITERAL);
const NEXT_ARGUMENT = sticky(NAME_END, raw`,\s{0,40}`, WRAPPERS, LITERAL);
const ARGUMENT = sticky(raw`\((?:[\w.]{1,40}, ?)?`, LITERAL);
const ELEMENT = sticky(
  raw`(?: [^<>\n]{0,80})?>\s{0,40}(?:<!\[CDATA\[)?(?<value>[^<>\s\]]{1,500})\s{0,40}(?:\]\]>)?</`,
);
const BARE = sticky(raw`${GAP}(?::[-=]|[?]?=|:)${GAP}(?<value>[^\s"'\x60=:+][^\s"'\x60]{0,2000})`);
const BLOCK = sticky(raw`(?:\r?\n${GAP}value: |: [|>]-?\r?\n${GAP})(?<value>[^\s"']{1,2000})`);
const WORD = sticky(raw`[ \t]{1,40}(?:is:? |was )?(?<value>[^\s"'\x60=:-][^\s"'\x60]{0,500})`);
const SAID = sticky(raw` (?:is|was):? `, LITERAL);
const SCHEME = /^(?:Bearer|Basic|Token|token|Bot|ApiKey) +/;

const KEYED_CALL =
  /(?:env|get|set|put|add|header|define|property|insert|append|equal|fill)[\w.!]{0,20}\(\s*["']?[\w.-]*$/i;
const READS = /^(?:get|read|load|fetch|prompt|ask|require|has|find|input|delete|remove|test)/i;

interface NameMatch {
  text: string;
  path: string | undefined;
  name: string;
  start: number;
  end: number;
  demand: Demand;
  isOnlyUse(word: string): boolean;
}

export function* foundByName(text: string, path: string | undefined): Generator<Found> {
  const demands = new Map<string, Demand | undefined>();
  let uses: Map<string, string[]> | undefined;
  const isOnlyUse = (word: string): boolean => {
    uses ??= Map.groupBy(text.match(/\w+/g) ?? [], (each) => each);
    return (uses.get(word)?.length ?? 0) < 2;
  };
  for (const { 0: name, index: start } of text.matchAll(/[A-Za-z_][\w-]*/g)) {
    if (name.length > 80) continue;
    if (!demands.has(name)) demands.set(name, demandOf(name));
    const demand = demands.get(name);
    if (!demand) continue;
    const match = { text, path, name, start, end: start + name.length, demand, isOnlyUse };
    yield* [...quotedAfter(match), ...bareAfter(match), ...comparedBefore(match)];
  }
}

function stricter(demand: Demand): Demand {
  return demand === "any" ? "mixed" : "generated";
}

/** The secret without a scheme before it, if it meets the demand and is no copy of its name. */
function accepted(found: Found | undefined, demand: Demand): Found[] {
  if (!found) return [];
  const scheme = SCHEME.exec(found.value)?.[0] ?? "";
  const value = found.value.slice(scheme.length);
  const letters = (text: string): string => text.replace(/[\W_]/g, "").toLowerCase();
  if (letters(value) === letters(found.name)) return [];
  const isSecret = meets(scheme ? "any" : demand, value);
  return isSecret ? [{ ...found, start: found.start + scheme.length, value }] : [];
}

function quotedAfter({ text, name, start, end, demand }: NameMatch): Found[] {
  const before = lineBefore(text, start);
  const quote = /["'`]/.test(text[end] ?? "") ? text[end] : undefined;
  const open = openAt(text, start);
  const find = (pattern: RegExp, wanted = demand): Found[] => {
    const match = matchAt(pattern, text, end);
    // In "Password: " + x + "…", what looks like an opening quote closes the string.
    const closes = !quote && open !== undefined && match?.groups?.quote === open;
    const isKey = match !== null && /^ ?: /.test(lineAfter(text, match.index + match[0].length));
    if (!match || closes || (isKey && pattern === ASSIGNED)) return [];
    const found = accepted(valueIn(match, name), wanted);
    return found.length > 0 && pattern === ASSIGNED ? [...found, ...joinedTo(match, name)] : found;
  };
  const isLabel = quote !== undefined && /(?:\? ?|case )["'`]$/.test(before);
  const takesWord = /(?:--?|#\s*define |ENV |ARG )$/.test(before) || /^password$/i.test(name);
  return [
    ...(isLabel ? [] : QUOTED.flatMap((pattern) => find(pattern))),
    ...find(SAID),
    ...find(SPACED, takesWord ? demand : "generated"),
    ...find(NEXT_ARGUMENT, KEYED_CALL.test(before) ? demand : "generated"),
    ...(RATES.test(name) ? [] : find(ARGUMENT, READS.test(name) ? "generated" : demand)),
    ...(before.endsWith("<") ? find(ELEMENT) : []),
  ];
}

/** The further strings of a value that is written in parts. */
function joinedTo(first: RegExpExecArray, name: string): Found[] {
  const parts: Found[] = [];
  const after = ({ 0: whole, index, input }: RegExpExecArray): RegExpExecArray | null =>
    matchAt(JOINED, input, index + whole.length);
  for (let match = after(first); match; match = after(match)) {
    parts.push(...accepted(valueIn(match, name), "any"));
  }
  return parts;
}

function comparedBefore({ text, name, start, demand }: NameMatch): Found[] {
  const before = lineBefore(text, start).slice(-120);
  const match = /(["'])(?<value>[^"'\n]+)\1(?: ?[!=]==? ?|\.equals\()[\w.$[("']*$/d.exec(before);
  const found = valueIn(match, name);
  return accepted(found && { ...found, start: start - before.length + found.start }, demand);
}

/** Unquoted values: in configuration, on a command line, in prose, and inside a string of code. */
function bareAfter(match: NameMatch): Found[] {
  const { text, path, name, start, end, demand } = match;
  const before = lineBefore(text, start);
  const open = openAt(text, start);
  const isSetting = /^\s*(?:- |export |set |ENV |ARG )?[\w.-]*$/.test(before);
  const isData = path !== undefined && !isCode(path);
  const block = valueIn(matchAt(BLOCK, text, end), name);
  if (block) return accepted(block, demand);

  const found = valueIn(matchAt(BARE, text, end), name);
  if (!found || SCHEME.test(`${found.value} `)) {
    const word = valueIn(matchAt(WORD, text, found ? found.start + found.value.length : end), name);
    if (!word || (path !== undefined && !isData && open === undefined)) return [];
    const isFlag = /(?:^|\s)--?$|^(?:ENV|ARG) $/.test(before);
    const endsLine = lineAfter(text, word.start + word.value.length).trim() === "";
    const isDirective = isSetting && endsLine && /\.(?:conf|cfg)$/.test(path ?? "");
    const isPlain = (isFlag && !/^[A-Z_]+$/.test(word.value)) || isDirective;
    const isTold = /^ (?:is|was)/.test(text.slice(end, word.start));
    const value = isPlain ? word.value : word.value.replace(/[.,;:)]+$/, "");
    if (/[([{]/.test(value)) return [];
    const wanted = isPlain ? demand : isTold || found ? stricter(demand) : "generated";
    return accepted({ ...word, value }, isTold && endsLine && !isData ? demand : wanted);
  }

  const operator = text.slice(end, found.start);
  const isInVariable = /\$\{[\w.]*$/.test(before);
  const isParameter = /[;?&]\s?$/.test(before) || (open !== undefined && open !== "#");
  const value = found.value.replace(
    isInVariable ? /\}.*/ : isParameter ? /[;&].*|\\n.*|(?<!\(.*)\)$/ : /[;,]$/,
    "",
  );
  if (
    /^[\w.:]+[([<]|^[$*&!({[<|>]|^\w+(?:\.[A-Za-z_]\w*)+\)*$/.test(value) &&
    !meets("generated", value)
  )
    return [];
  if (/^[\w.:]+[([]/.test(value)) return [];
  const rest = lineAfter(text, found.start + found.value.length);
  const isWhole = isSetting && /^\s*(?:$|[#;])/.test(rest);
  if (isInVariable || (operator === "=" && (isParameter || /(?:^|\s)--?[\w.]*$/.test(before)))) {
    return accepted({ ...found, value }, demand);
  }
  if (isData && !/\.(?:md|rst|txt)$/.test(path)) {
    const phrase = isSetting && operator !== "=" ? rest.replace(/\s+[#;].*|\s+$/, "") : "";
    const isValue = isSetting || operator === "=";
    return accepted({ ...found, value: value + phrase }, isValue ? demand : stricter(demand));
  }
  // A variable is named again somewhere, and a value is not.
  if (!match.isOnlyUse(value.replace(/\)+$/, ""))) return [];
  if (path === undefined || isData) {
    const isValue =
      (isWhole && value === found.value) || (operator === "=" && /^[A-Z_]+$/.test(name));
    return accepted({ ...found, value }, isValue ? demand : stricter(demand));
  }
  const isInText = open !== undefined || (isWhole && value === found.value && /\d/.test(value));
  return isInText ? accepted({ ...found, value }, stricter(demand)) : [];
}
