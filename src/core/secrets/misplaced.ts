// Where a model may put a placeholder. All the texts here are masked.
import type { Secret } from "../record/secret.ts";
import { LIKE_PLACEHOLDER, PLACEHOLDER } from "./placeholder.ts";
import { lineBefore, openAt } from "./surroundings.ts";

export interface Writing {
  /** What the model wrote: a file's path, or "a test". */
  where: string;
  text: string;
  /** The user's texts whose secrets it may hold. */
  origins: string[];
  /** The file as it was. */
  before?: string;
  /** The user's message, remarks and tests. */
  words: string;
  /** A test that misquotes a secret only fails. */
  isTest?: boolean;
}

/** Lines on either side that count as beside a secret, as the other settings of one connection do. */
const NEAR = 6;
const HOSTS = [
  /:\/\/(?:[^\s/"'`]{0,300}@)?([^\s/"'`:?#,;@]{0,200})/g,
  /HIDDEN\}?@(?:tcp\()?([^\s/"'`:?#,;)]{0,200})/g,
  /(?:host(?:name)?|server|endpoint|domain|addr(?:ess)?|data source)["'\]]{0,2}(?:: ?\w+)? ?(?:[:=]+|,) ?["'`]([\w.-]{1,200})/gi,
  /(?:(?:host(?:name)?|server|data source)=|^\s*\w*host(?:name)?(?:: | = (?=\S*\.))|\s-h ?)([\w.-]{1,200})(?=[;\s"']|$)/gi,
  /["'`]((?:[\w-]{1,63}\.){1,6}(?:com|net|org|io|dev|app|co|cloud|ai|internal|local|example|test|invalid)|\d{1,3}(?:\.\d{1,3}){3}|localhost)(?=[:/"'`])/g,
];
/** Characters that mean something in one kind of string and not in another. */
const SPECIAL = /[\\"'`$%{}#\s]/;

function hostsIn(lines: string[]): Set<string> {
  const found = lines.flatMap((line) => HOSTS.flatMap((pattern) => [...line.matchAll(pattern)]));
  return new Set(found.map(([, host = ""]) => host.toLowerCase()));
}

function near(lines: string[], index: number): string[] {
  const around = lines.slice(Math.max(0, index - NEAR), index + NEAR + 1);
  return around.filter((line) => !/^\s*(?:#|\/\/|\/?\*|--)/.test(line));
}

/** The kind of string that a word stands in, such as `f"`, with what it treats specially. */
function quotingOf(line: string, word: string, value: string): string {
  const at = line.indexOf(word);
  const quote = openAt(line, at) ?? "";
  const prefix = /\b([rbf]{1,2})["'][^"']*$/i.exec(lineBefore(line, at))?.[1]?.toLowerCase() ?? "";
  return [
    quote === "" && /[#\s]/.test(value),
    quote !== "" && value.includes(quote),
    value.includes("\\") && [quote, prefix.includes("r")],
    /[{}]/.test(value) && (prefix.includes("f") || quote === "`"),
    value.includes("$") && quote === "'" && /^\s*(?:export )?\w+=/.test(line),
  ].join();
}

/** Why the secrets cannot be put back into what a model wrote, if they cannot. */
export function whyMisplaced(writing: Writing, secrets: readonly Secret[]): string | undefined {
  const { where, text, origins, words } = writing;
  const originLines = origins.flatMap((origin) => origin.split("\n"));
  const known = new Set(origins.flatMap((origin) => origin.match(LIKE_PLACEHOLDER) ?? []));
  const byPlaceholder = new Map(secrets.map((secret) => [secret.placeholder, secret]));
  const stray = text.match(LIKE_PLACEHOLDER)?.find((word) => !known.has(word));
  if (stray !== undefined) {
    return byPlaceholder.has(stray)
      ? `It puts ${stray} in ${where}, and a secret is put back only in the file that it came from.`
      : `It has ${stray} in ${where}, which stands for no whole secret.`;
  }

  const lines = text.split("\n");
  const originHosts = hostsIn([...originLines, ...words.split("\n")]);
  for (const [index, line] of lines.entries()) {
    for (const word of new Set(line.match(PLACEHOLDER))) {
      const own = originLines.filter((origin) => origin.includes(word));
      const ownHosts = hostsIn(own);
      const [host] = [
        ...hostsIn([line]).difference(ownHosts.size > 0 ? ownHosts : originHosts),
        ...[...hostsIn(near(lines, index)).difference(originHosts)].filter((name) =>
          /^[\w.-]+$/.test(name),
        ),
      ];
      if (host !== undefined) {
        return `It changes the host beside ${word} in ${where}${host && ` to ${host}`}, and a secret is never put back beside another host.`;
      }
      const value = byPlaceholder.get(word)?.value ?? "";
      const quoting = (of: string): string => quotingOf(of, word, value);
      if (
        !writing.isTest &&
        SPECIAL.test(value) &&
        !own.some((origin) => quoting(origin) === quoting(line))
      ) {
        return `It changes the quotes around ${word} in ${where}, which would change the secret.`;
      }
    }
  }
  return whyOverwritten(writing);
}

/** A model that cannot see a value may write a made-up one over it. */
function whyOverwritten({ where, text, before = "", words }: Writing): string | undefined {
  const plain = (source: string): string => source.replace(/[ \t]+/g, "").replaceAll("'", '"');
  const [was, now] = [plain(before), plain(text)];
  for (const { 0: word, index } of was.matchAll(PLACEHOLDER)) {
    const lead = /\w+\W+$/.exec(lineBefore(was, index).slice(-60))?.[0];
    if (now.includes(word) || lead === undefined) continue;
    const valuesIn = (source: string): string[] =>
      source
        .split(lead)
        .slice(1)
        .map((rest) => rest.split(/["`@;&\n]/, 1)[0] ?? "");
    const old = new Set(valuesIn(was));
    const isInvented = (value: string): boolean =>
      !old.has(value) && !/^[${%]/.test(value) && (value === "" || !plain(words).includes(value));
    if (valuesIn(now).some(isInvented)) {
      return `It writes another value over ${word} in ${where}, which would destroy the secret.`;
    }
  }
  return undefined;
}
