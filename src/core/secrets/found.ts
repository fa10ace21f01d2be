/** A secret in a text. It never spans lines, so masking keeps every line where it was. */
export interface Found {
  start: number;
  value: string;
  /** The name that it is given there, or else the kind of thing that it is. */
  name: string;
}

/** Where a pattern with the `d` flag found its group `value`. */
export function valueIn(match: RegExpExecArray | null, name: string): Found | undefined {
  const value = match?.groups?.value;
  const start = match?.indices?.groups?.value?.[0];
  return value === undefined || start === undefined ? undefined : { start, value, name };
}

/** The source of a pattern for a string on one line, in any language, whose content is `value`. */
export const LITERAL = String.raw`(?:[bBrRuUfLN@]{1,2}#?)?(?<quote>"""|'''|\\?["'\x60])(?<value>(?:(?!\k<quote>)(?:\\.|[^\\\n])){1,2000})\k<quote>`;
