const COMMENT = /^\s*(?:#|\/\/|\/\*)\s*(.*?)\s*(?:\*\/)?$/;
const STANDS_FOR_CODE = [
  /^(\.{3}|…)|^[[(].*(\.{3}|…)/,
  /^\W*(the )?(rest|remainder) of (the |your )?(\w+ )?(code|file|class|function|method|module|implementation|script|logic)s?\b/i,
  /^\W*(keep |all |the )*(rest|other|existing|remaining|previous|everything|same|unchanged|\w+ (methods|functions))\b.*\b(unchanged|the same|as before|as is|omitted|here|\.{3})\W*$/i,
  /^\W*(unchanged|no changes?|same as (before|above)|(existing|other|previous) (code|methods|functions|imports))\W*$/i,
];

/** Whether a line stands for code that the reply left out. A line that the file itself has does not. */
export function isElision(line: string, fileLines: Set<string>): boolean {
  if (line.length > 200 || fileLines.has(line.trim())) return false;
  const comment = COMMENT.exec(line)?.[1];
  if (comment === undefined) return /^\s*(\.{3}|…)\s*((#|\/\/).*)?$/.test(line);
  return STANDS_FOR_CODE.some((pattern) => pattern.test(comment));
}
