import { matchAt } from "../../../source/match-at.ts";

export interface Token {
  kind: "string" | "number" | "name" | "space" | "mark";
  text: string;
}

/** A run of tokens, and the offset just after it. */
export interface Phrase {
  tokens: Token[];
  end: number;
}

export const NAME = "[\\p{L}_$][\\p{L}\\p{M}\\p{N}_$]*";

// This bound keeps reading linear: no character is passed by more than MAX_DEPTH open brackets.
const MAX_DEPTH = 12;

const STRINGS = [
  /"""(?:\\[^]|[^\\]){0,2000}?"""|'''(?:\\[^]|[^\\]){0,2000}?'''/,
  /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/,
  /[“”„][^“”„"\n]{0,500}[“”"]/,
  /[‘’](?:[^‘’'\n]|’(?=\p{L})){0,500}?[‘’'](?!\p{L})/u,
];
const PATTERNS: [Token["kind"], RegExp][] = [
  ["string", new RegExp(`[rbfu]{0,2}(?:${STRINGS.map((each) => each.source).join("|")})`, "uy")],
  ["number", /0[xob][\da-f_]+|(?:\d[\d_]*(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?[nj]?/iy],
  ["name", new RegExp(NAME, "uy")],
  ["space", /[\s\u200b]+/y],
  ["mark", /=>|[=!]==?|[<>]=|\.\.\.|[^"'“”‘’]/uy],
];
const CLOSERS = new Map([
  ["(", ")"],
  ["[", "]"],
  ["{", "}"],
]);

/** The offset after what a sticky pattern matches there, or the same offset. */
export function skip(pattern: RegExp, text: string, at: number): number {
  return at + (matchAt(pattern, text, at)?.[0].length ?? 0);
}

function tokenAt(text: string, at: number): Token | null {
  for (const [kind, pattern] of PATTERNS) {
    const match = matchAt(pattern, text, at);
    if (match) return { kind, text: match[0] };
  }
  return null;
}

/** An opening bracket and everything up to the one that closes it. */
export function readGroup(text: string, at: number): Phrase | null {
  if (!CLOSERS.has(text.charAt(at))) return null;
  const tokens: Token[] = [];
  const awaited: string[] = [];
  let end = at;
  do {
    const token = tokenAt(text, end);
    if (!token || awaited.length > MAX_DEPTH) return null;
    const closer = CLOSERS.get(token.text);
    if (closer) awaited.push(closer);
    else if (/^[)\]}]$/.test(token.text) && awaited.pop() !== token.text) return null;
    tokens.push(token);
    end += token.text.length;
  } while (awaited.length > 0);
  return { tokens, end };
}

const KEYWORDS = /(?:await )?(?:new )?/y;
const FIRST_NAME = new RegExp(NAME, "uy");
const MEMBER = new RegExp(`\\.${NAME}`, "uy");

/** A name with its members, calls and subscripts, such as `await new Queue(2).take()`. */
export function readChain(text: string, at: number): Phrase | null {
  const start = skip(KEYWORDS, text, at);
  let end = skip(FIRST_NAME, text, start);
  if (end === start) return null;
  const tokens = tokensOf(text.slice(at, end));
  for (let links = 0; links < MAX_DEPTH; links++) {
    const member = matchAt(MEMBER, text, end)?.[0];
    const group = text[end] === "{" ? null : readGroup(text, end);
    if (member === undefined && !group) break;
    tokens.push(...(group?.tokens ?? tokensOf(member ?? "")));
    end = group?.end ?? end + (member?.length ?? 0);
  }
  return { tokens, end };
}

const CONSTANT = /^(?:true|false|none|null|nil|undefined|nan|inf|infinity)$/i;
/** What Go, Rust and Java put before a literal's bracket. */
const TYPE = /(?:(?:\[\]|map\[\w+\]){1,4}\w+|new \w+(?:\[\]){1,4} ?)(?=\{)|vec!(?=\[)/y;
const SIGN = /[-−–+]/y;

/** A literal, or a call that builds one such as `set()` or `new Map([])`. */
export function readValue(text: string, at: number): Phrase | null {
  const typed = readGroup(text, skip(TYPE, text, at));
  if (typed && matchAt(TYPE, text, at))
    return { tokens: tokensOf(text.slice(at, typed.end)), end: typed.end };
  const start = skip(SIGN, text, at);
  const sign = tokensOf(text.slice(at, start));
  const token = tokenAt(text, start);
  if (!token) return null;
  if (token.kind === "string" || token.kind === "number" || CONSTANT.test(token.text)) {
    return { tokens: [...sign, token], end: start + token.text.length };
  }
  if (token.kind !== "name") return readGroup(text, at);
  const chain = readChain(text, at);
  return chain?.tokens.at(-1)?.text === ")" ? chain : null;
}

/** The tokens of a piece of text, up to any quote that is never closed. */
export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  let at = 0;
  for (let token = tokenAt(text, at); token; token = tokenAt(text, at)) {
    tokens.push(token);
    at += token.text.length;
  }
  return tokens;
}
