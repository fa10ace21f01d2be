const STRING = /^([a-zA-Z]*)(#*)("""|'''|["'`])([^]*)\3\2$/;
const ESCAPE = /\\(?:x([\da-f]{2})|u\{?([\da-f]{4})\}?|([^]))/gi;
const NAMED: Record<string, string> = { n: "\n", t: "\t", r: "\r", 0: "\0", "\n": "" };

/** The text of a string literal, in any of the languages that are probed. Undefined for a template. */
export function textOf(literal: string): string | undefined {
  const [, prefix = "", , quote, body] = STRING.exec(literal) ?? [];
  if (body === undefined || /f/i.test(prefix) || (quote === "`" && body.includes("${")))
    return undefined;
  if (/r/i.test(prefix) || quote === "`") return body;
  return body.replace(ESCAPE, (whole, byte?: string, code?: string, other: string = "") => {
    if (byte ?? code) return String.fromCharCode(Number.parseInt(byte ?? code ?? "", 16));
    return NAMED[other] ?? (/["'\\/]/.test(other) ? other : whole);
  });
}

/** A literal on one line, of the same type as `like` and in the same quotes where it can be. */
export function literalLike(like: string, text: string): string {
  const [, prefix = "", , quotes = '"'] = STRING.exec(like) ?? [];
  const isBytes = /b/i.test(prefix);
  const quote = quotes.startsWith("'") ? "'" : '"';
  const letters = Array.from(text.toWellFormed(), (letter) => {
    const code = letter.codePointAt(0) ?? 0;
    const named = { "\n": "\\n", "\t": "\\t", "\r": "\\r", "\\": "\\\\", [quote]: `\\${quote}` }[
      letter
    ];
    if (named) return named;
    if (code < 32 || code === 127 || (isBytes && code > 127))
      return `\\x${(code % 256).toString(16).padStart(2, "0")}`;
    return /[\u0080-\u009f\u2028\u2029\ufeff]/.test(letter) ? "?" : letter;
  });
  return `${isBytes ? "b" : ""}${quote}${letters.join("")}${quote}`;
}

/** A decimal literal's value and its type suffix. Undefined for any other number. */
export function numberOf(
  literal: string,
): { value: number; isFloat: boolean; suffix: string } | undefined {
  const [, digits, suffix = ""] =
    /^(-?(?:0x[\da-f_]+|[\d_.]+(?:e[-+]?\d+)?))(n|[iuf](?:\d+|size))?$/i.exec(literal) ?? [];
  const value = Number(digits?.replaceAll("_", ""));
  if (!Number.isFinite(value)) return undefined;
  return { value, isFloat: /^[^x]*[.e]/i.test(digits ?? "") || suffix.startsWith("f"), suffix };
}
