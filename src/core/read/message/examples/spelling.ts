import type { Spelling } from "../../../../languages/syntax.ts";
import { syntaxOf } from "../../../../languages/syntaxes.ts";
import { parses } from "../../../source/definitions.ts";
import { NAME, type Token } from "./tokens.ts";

/** An expression as the case's language writes it. */
export interface Spelled {
  source: string;
  /** The names that it uses and neither it nor the language defines. */
  free: string[];
}

const CONSTANT = /^(?:true|false|none|null|nil|undefined|nan|inf|infinity)$/i;
const KEYWORDS = new Set(
  "and or not in is if else for lambda await async new typeof function return of".split(" "),
);
const TYPE_WORDS =
  /^(?:u?int\d*|float\d+|double|long|char|rune|byte|bool|boolean|[Ss]tring|map|vec|mut|Some|Ok|List|Arrays)$/;
const BINDERS = new RegExp(
  `lambda([^:]{0,60}):|for (.{1,60}?) in |\\(([^()]{0,60})\\) ?(?:=>|\\{)|(${NAME}) ?=>`,
  "gu",
);

/** Null when it is not an expression in that language, as with `[1, 2, ...]`. */
export function spell(written: Token[], language: string): Spelled | null {
  const { spelling, analysis } = syntaxOf(language);
  const tokens = spelling.lacksTuples ? withArraysForTuples(written) : written;
  const bound = boundNames(tokens);
  const free = new Set<string>();
  const open: string[] = [];
  let source = "";
  let before = "";
  for (const [index, token] of tokens.entries()) {
    const next = tokens[index + (tokens[index + 1]?.kind === "space" ? 2 : 1)];
    const after = next?.text ?? "";
    const spreads = spelling.hasSpread && /^[^,)\]}\d]/.test(after);
    if (token.text === "…" || (token.text === "..." && !spreads)) return null;
    if (/^[([{]$/.test(token.text)) open.push(token.text);
    if (/^[)\]}]$/.test(token.text)) open.pop();

    const isName = token.kind === "name" && before !== "." && !bound.has(token.text);
    const isKey = open.at(-1) === "{" && /^[{,]$/.test(before) && after === ":";
    const constant = constantFor(token.text, spelling);
    if (!isName) source += tidied(token);
    else if (constant !== undefined) source += constant;
    else if (isKey) source += spelling.hasBareKeys ? token.text : `"${token.text}"`;
    else if (spelling.constructs !== "" || token.text !== "new") {
      const isKeywordArgument = spelling.hasKeywordArguments && after === "=";
      const isType = !analysis && TYPE_WORDS.test(token.text);
      const isKnown = isType || KEYWORDS.has(token.text) || spelling.builtIns.has(token.text);
      if (!isKeywordArgument && !isKnown) free.add(token.text);
      source += token.text;
    }
    if (token.kind !== "space") before = token.text;
  }
  source = source.trim();
  return parses(language, `(${source})`) ? { source, free: [...free] } : null;
}

/** What a quoted string says, for comparing with printed output. */
export function unquoted(token: Token): string {
  const escapes = new Map([
    ["n", "\n"],
    ["t", "\t"],
  ]);
  return token.text
    .replace(/^("""|'''|.)([^]*?)(?:"""|'''|.)$/u, "$2")
    .replace(/\\(.)/g, (_, letter: string) => escapes.get(letter) ?? letter);
}

function constantFor(word: string, { constants }: Spelling): string | undefined {
  return CONSTANT.test(word) ? (constants?.get(word.toLowerCase()) ?? word) : undefined;
}

/** Undoes what word processors do to code, outside the strings that mean it. */
function tidied({ kind, text }: Token): string {
  if (kind === "space") return /\s/.test(text) ? " " : "";
  if (kind === "mark") return text.replace(/[−–]/, "-");
  if (kind !== "string" || !/^[rbfu]*[“”„‘’]/.test(text)) return text;
  const quote = /^[rbfu]*[‘’]/.test(text) ? "'" : '"';
  // Whatever curled the quotes also curled the apostrophes.
  const inner = text.replace(/^[rbfu]*.|.$/gu, "").replaceAll("’", quote === "'" ? "\\'" : "'");
  return `${/^[rbfu]*/.exec(text)?.[0]}${quote}${inner}${quote}`;
}

/** The parameters of the expression's own lambdas and comprehensions. */
function boundNames(tokens: Token[]): Set<string> {
  if (!tokens.some(({ text }) => /^(lambda|for|function|=>)$/.test(text))) return new Set();
  const code = tokens.map((token) => (token.kind === "string" ? '""' : token.text)).join("");
  const lists = [...code.matchAll(BINDERS)].map((match) => match.slice(1).join(" "));
  return new Set(lists.join(" ").match(new RegExp(NAME, "gu")));
}

/** In JavaScript `(1, 2)` parses, and means 2. */
function withArraysForTuples(written: Token[]): Token[] {
  const tokens = [...written];
  const open: { index: number; isBare: boolean; hasComma: boolean }[] = [];
  let before: Token | undefined;
  for (const [index, token] of written.entries()) {
    if (/^[([{]$/.test(token.text)) {
      const isCall = before?.kind === "name" || /^[)\]]$/.test(before?.text ?? "");
      open.push({ index, isBare: token.text === "(" && !isCall, hasComma: false });
    }
    const group = /^[)\]}]$/.test(token.text) ? open.pop() : open.at(-1);
    if (group && token.text === ",") group.hasComma = true;
    const isParameters = written.slice(index + 1, index + 3).some(({ text }) => text === "=>");
    if (token.text === ")" && group?.isBare && group.hasComma && !isParameters) {
      tokens[group.index] = { kind: "mark", text: "[" };
      tokens[index] = { kind: "mark", text: "]" };
    }
    if (token.kind !== "space") before = token;
  }
  return tokens;
}
