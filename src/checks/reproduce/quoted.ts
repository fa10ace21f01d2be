// What an error's message says exactly: the names, values and types in it.

const QUOTED = /(?<!\w)'([^']*)'|"([^"]*)"|`([^`']*)[`']|‘([^’]*)’/g;
/** Code that stands in a message without quotes: a call, or whatever the message starts by describing. */
const BARE_CODE =
  /([\w$.]+)\(\)|(?:^|, )([\w$.[\]()]+) is\b|(?:variable:|module named|import name) ([\w$.]+)/g;
const PATH = /^[\w$.[\]()<>]+$/;
const ADVICE = /\.? (?:Did you (?:mean|forget)|\(in '|\(In ').*/s;
const VALUE_TYPES: Record<string, RegExp> = {
  number: /\b(int|float|long)\b/,
  text: /\b(str|unicode)\b|^string index/,
  ...Object.fromEntries(
    ["NoneType", "list", "dict", "tuple", "set", "bytes", "bool", "undefined", "null"].map(
      (name) => [name, new RegExp(`(?<!\\w|Cannot )${name}\\b`)],
    ),
  ),
};

/** Without the advice that some versions add. */
export function complaintIn(message: string): string {
  return (message.replace(ADVICE, "").split("\n")[0] ?? "").trim();
}

/** Of a path such as `user.profile.name`, runtimes quote more or less, so only its end counts. */
export function namesIn(message: string): string[] {
  const piecesOf = (pattern: RegExp): string[] =>
    [...message.matchAll(pattern)].flatMap((match) => match.slice(1).filter(Boolean));
  const pieces = [...piecesOf(QUOTED), ...piecesOf(BARE_CODE)].filter(
    (piece) =>
      !/^\w+$/.test(piece) || valueTypesIn(piece).length === 0 || message.includes(`${piece}()`),
  );
  return pieces.map((piece) => (PATH.test(piece) && piece.match(/[\w$]+/g)?.at(-1)) || piece);
}

export function valueTypesIn(message: string): string[] {
  return Object.keys(VALUE_TYPES).filter((name) => VALUE_TYPES[name]?.test(message));
}

/** The message's own words, which stay the same whatever data it is about. */
export function wordingOf(message: string): string {
  const words = message
    .replace(QUOTED, " ")
    .toLowerCase()
    .match(/\p{L}+/gu);
  return words?.join(" ") ?? "";
}
