import { LANGUAGES } from "../../../languages/index.ts";
import { tidyPath } from "../../patch/paths.ts";

/** Most other languages' extensions are also everyday names of properties. */
const EXTENSION = [
  ...LANGUAGES.flatMap(({ hasRunner, extensions }) => (hasRunner ? extensions : [])),
  "kt|rb|php|cs|swift|[ch]|[ch]pp|cc|json|toml|ya?ml|ini|cfg|txt|md|html|s?css|csv|xml|mod|vue",
].join("|");
const WORD = "[\\p{L}\\d_./\\\\@~+-]";
const PATH = `${WORD}*[\\p{L}\\d_]\\.(?:${EXTENSION})(?![\\p{L}\\d_(]|\\.\\w)`;
const ANY_PATH = new RegExp(`(?<!${WORD})${PATH}`, "gu");
const SET_OFF_PATH = new RegExp(
  `(?:[\`"']|\\*\\*)((?:${WORD}+ ){0,3}${PATH})(?:[\`"']|:?\\*\\*)`,
  "gu",
);
const LABEL = "(?:(?:new |updated |fixed )?(?:file ?name|file ?path|file|path|in)\\b[:*\\s]*)?";
const PATH_ALONE = new RegExp(
  `^\\s*(?://+|/\\*+)?[\\s#>*<!-]*(?:\\d+\\. )?[*]*${LABEL}[\`"'*]*(${PATH})[\`"'*:/>\\s-]*(?:\\(.*\\):?)?$`,
  "iu",
);
const NOT_A_FILE = /^(node|next|vue|react|express|d3|three|chart)\.js$/i;
const LONGEST_LINE = 400;

export function pathsIn(text: string): string[] {
  const found = Array.from(text.matchAll(ANY_PATH), ([path]) => tidyPath(path));
  return found.filter((path) => !NOT_A_FILE.test(path));
}

/** The path on a line that holds nothing else: a heading, a label or a comment. */
export function pathAlone(line: string): string | null {
  const path = line.length > LONGEST_LINE ? undefined : PATH_ALONE.exec(line)?.[1];
  return path && !NOT_A_FILE.test(path) ? tidyPath(path) : null;
}

/** The path that a line of prose gives to the code after it. */
export function pathIntroduced(line: string): string | null {
  if (line.length > LONGEST_LINE) return null;
  const alone = pathAlone(line);
  if (alone) return alone;
  const sentence = line.split(/(?<=\.) (?=[A-Z])/).at(-1) ?? "";
  const setOff = Array.from(sentence.matchAll(SET_OFF_PATH), ([, path = ""]) => tidyPath(path));
  const paths = new Set(
    setOff.length > 0 ? setOff : pathsIn(/:\W*$/.test(sentence) ? sentence : ""),
  );
  const [path = ""] = paths;
  return paths.size === 1 && !NOT_A_FILE.test(path)
    ? path.replace(/^(File|python3?|node) /, "")
    : null;
}
