/** Something that a run needed and did not have, which is no fault of the code's. */
export interface Lack {
  /** What kind of thing it is, with other words that a report may have for that. */
  nouns: [string, ...string[]];
  name?: string;
}

interface Sign {
  nouns: Lack["nouns"];
  /** Tried on `Type: message`. The first group that matched is the name. */
  says: RegExp;
  /** The failing line must match too. */
  at?: RegExp;
}

export const READS_INPUT =
  /\binput\(|\b[sS]tdin\b|\bargv\b|readFileSync\(\s*0|\bfmt\.Scan|\bos\.Args|\bSystem\.in\b|\bargs[[(]|[ "]\$\{?[1@]|\bread -/;
export const FILE: Lack["nouns"] = ["file", "config", "folder", "directory", "path"];
export const NETWORK: Lack["nouns"] = ["network", "connection", "server"];
const VARIABLE: Lack["nouns"] = ["environment variable", "variable", "env var"];
export const INPUT: Lack["nouns"] = ["input", "argument", "stdin"];

const SIGNS: Sign[] = [
  {
    nouns: ["command", "program"],
    says: /([\w./-]+): command not found|\d: ([\w./-]+): not found|spawn\w* (\S+) ENOENT|"(\S+)": executable file not found|Cannot run program "(\S+)"/,
  },
  {
    nouns: ["command", "program"],
    says: /^FileNotFoundError.*'(.+)'/,
    at: /\bsubprocess\b|\bPopen\b/,
  },
  {
    nouns: ["module", "package", "library"],
    says: /No module named '(.+?)'|Cannot find (?:module|package) '(.+?)'/,
  },
  {
    nouns: FILE,
    says: /No such file or directory.*?['"](.+?)['"]|([^\s'"‘’]+?)(?<!ENOENT)['"’]?(?: for reading)?(?::| \() ?no such file|NoSuchFileException: (\S+)/i,
  },
  { nouns: FILE, says: /no such file|^FileNotFound|unable to open database/i },
  { nouns: ["entry point"], says: /Could not find or load main class|Main method not found/ },
  { nouns: ["table"], says: /no such table: (\S+)|relation "(.+?)" does not exist/ },
  { nouns: INPUT, says: /^EOFError|No line found|\$\d: unbound variable|^Exit: .*\busage:/is },
  {
    nouns: INPUT,
    says: /^(?:Index|NoSuchElement|ArrayIndex|panic: .*index out)/,
    at: /\bargv\b|\b[aA]rgs\[|\.next\w*\(\)/,
  },
  {
    nouns: VARIABLE,
    says: /\b([A-Z][A-Z\d_]+): (?:unbound variable|parameter (?:null or )?not set)|\bNotPresent\b/,
  },
  { nouns: VARIABLE, says: /^KeyError: '(.+)'/, at: /\benviron\b/ },
  {
    nouns: VARIABLE,
    says: /NoneType|of undefined|^NullPointer/,
    at: /\b(?:environ\.get|getenv|process\.env)\b/,
  },
  // React's way of failing when a hook is called with nothing being rendered.
  { nouns: ["render"], says: /of null \(reading 'use[A-Z]|Invalid hook call/ },
];

const IS_ABSENT =
  "(?:(?:is|are|was|goes)(?: \\w+)? (?:missing|absent|unset|not (?:there|set|found|given|present|installed))|(?:is|are|was)n['’]t (?:there|set|found|given|present|installed)|does(?: not|n['’]t) exist|missing|not found)";

export function lackIn(error: { type: string; message: string }, line: string): Lack | undefined {
  for (const { nouns, says, at } of SIGNS) {
    const found = says.exec(`${error.type}: ${error.message}`);
    if (found && (!at || at.test(line))) return { nouns, name: found.slice(1).find(Boolean) };
  }
  return undefined;
}

export function showLack({ nouns: [noun], name }: Lack): string {
  if (noun === "render") return "It calls a React hook outside a render.";
  const thing = name ? `the ${noun} \`${name}\`` : `${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`;
  return `It needs ${thing}, which it was not given.`;
}

/** The report is about what the code does without that very thing: "it crashes if the file is missing". */
export function isAboutLack(words: string, { nouns, name }: Lack): boolean {
  const names = name ? [name.replace(/.*\//, "").replace(/\W/g, "\\$&")] : [];
  const thing = `(?:${[...nouns, ...names].join("|")})s?`;
  const after = `(?<!\\b(?:of|in|from) (?:the |my |an? )?)\\b${thing}\\W{1,2}${IS_ABSENT}`;
  const before = `\\b(?:no|without(?: an?y?| the)?|missing|absent|unset|non-?existent)(?: \\w+)?\\W{1,2}${thing}\\b`;
  return new RegExp(`${after}|${before}`, "i").test(words);
}
