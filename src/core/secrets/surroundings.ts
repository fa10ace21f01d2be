// What stands around a place in a text. Every look is bounded, which keeps a search linear.

const REACH = 240;
const CODE =
  /\.(?:[cm]?[jt]sx?|pyi?|go|rs|java|kts?|scala|rb|php|cs|swift|c|cc|cpp|h|hpp|sql|vue|svelte|html?|s?css)$/i;

/** In code a bare word is a variable. Anywhere else, as in YAML or a shell script, it is a value. */
export function isCode(path: string): boolean {
  return CODE.test(path);
}

export function lineBefore(text: string, at: number): string {
  const before = text.slice(Math.max(0, at - REACH), at);
  return before.slice(before.lastIndexOf("\n") + 1);
}

export function lineAfter(text: string, at: number): string {
  return text.slice(at, at + REACH).split(/\r?\n/, 1)[0] ?? "";
}

/** The quote or the comment mark that is open at a place, as far as its own line tells. */
export function openAt(text: string, at: number): string | undefined {
  let open: string | undefined;
  for (const [mark] of lineBefore(text, at).matchAll(/\\.|["'`]|(?<!\S)(?:#|\/[/*]|--\s|\*\s)/g)) {
    if (open === mark) open = undefined;
    else if (open === undefined && /^["'`]$/.test(mark)) open = mark;
    else if (open === undefined && !mark.startsWith("\\")) return "#";
  }
  return open;
}
