import stripAnsi from "strip-ansi";

/** The end of what a program printed, which is where it says what went wrong. */
export function lastPart(printed: string, characters: number): string {
  const text = stripAnsi(printed.slice(-2 * characters)).trim();
  return text.length > characters ? `…${text.slice(-characters)}` : text;
}
