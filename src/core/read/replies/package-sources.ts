// A download of packages has the network, so a juror may name a package and never where it comes from.
import { fileAt } from "../../patch/paths.ts";
import type { Files } from "../../record/files.ts";

/** Gives the entries of a manifest that name more than a package and a version. */
type SourceFinder = (text: string, given: ReadonlySet<string>) => string[];

const LOCK_FILE = /(?:^|\/)(?:package-lock\.json|npm-shrinkwrap\.json|(?:yarn|uv|poetry)\.lock)$/;
const ADDRESS = /[\w+]{1,20}:\/\/\S+/g;
/** Where Python ends a line. */
const LINE_END = /\r\n|[\p{Cc}\u2028\u2029](?<!\t)/u;

/** A name with its extras, versions and markers, or else another of the project's own files. */
const PLAIN_REQUIREMENT = /^(?!(?:.*\s)?-)[\w\s.,*<>=!~;[\]()"'+-]*$|^-[rce] [\w.][\w./[\],-]*$/;
/** An address, or a way to spell one that a string of TOML or Python allows. */
const ADDRESS_IN_STRING = /:[/\\"']|["']\/\/|@\s*[\w+]+:|\\[uUxN0-7]/;
const NPM_FIELD = /dependencies|^(?:overrides|resolutions|pnpm)$/i;
const NPM_NAME = /^(?:\*\*\/)?\$?(?:@[\w.-]+\/)?[\w.-]+(?:@[\w.*^~<>=| -]+)?$/;
const NPM_VERSION = /^\$?[\w.*^~<>=|+ -]*$/;
const GO_VERSION = /^(?:v|go)?\d+\.\d+(?:rc\d+|\.\d+(?:[-+][\w.+-]+)?)?$/;
/** Go asks a module's own host for what its proxy lacks. */
const GO_HOSTS = ["github.com", "golang.org", "google.golang.org", "gopkg.in", "go.uber.org"];

function linesOf(text: string): string[] {
  return text.split(LINE_END).map((line) => line.trim());
}

function bare(address: string): string {
  return address.replace(/^git\+|[\\"'`>,.;)\]}]+$/g, "");
}

function inRequirements(text: string, given: ReadonlySet<string>): string[] {
  return linesOf(text).filter((line) => {
    const entry = line.replace(/(?:^|\s)#.*/, "");
    const addresses = entry.match(ADDRESS);
    if (!addresses) return !PLAIN_REQUIREMENT.test(entry);
    return addresses.some((address) => !given.has(bare(address)));
  });
}

function inPythonSettings(text: string, given: ReadonlySet<string>): string[] {
  // Python joins adjacent strings, so an address is whole only where its list goes on or ends.
  const isGiven = (address: string): boolean =>
    given.has(bare(address)) && !/["'\\]$/.test(address);
  return linesOf(text).filter((line) =>
    ADDRESS_IN_STRING.test(line.replace(ADDRESS, (address) => (isGiven(address) ? "" : address))),
  );
}

function inPackageJson(text: string, given: ReadonlySet<string>): string[] {
  function within(value: unknown, name: string): string[] {
    if (typeof value === "object" && value !== null) {
      return Object.entries(value).flatMap(([key, inner]) =>
        NPM_NAME.test(key) ? within(inner, Array.isArray(value) ? "" : key) : [key],
      );
    }
    const word = String(value);
    const isPlain = NPM_VERSION.test(word) || (name === "" && NPM_NAME.test(word));
    return isPlain || given.has(bare(word)) ? [] : [`"${name}": "${word}"`];
  }

  try {
    const fields = Object.entries(JSON.parse(text.trim()) as object);
    return fields.flatMap(([name, value]) => (NPM_FIELD.test(name) ? within(value, name) : []));
  } catch {
    // npm downloads nothing for a file that it cannot read.
    return [];
  }
}

function inGoModule(text: string, given: ReadonlySet<string>): string[] {
  const isKnown = (host: string): boolean => GO_HOSTS.includes(host) || given.has(host);
  return linesOf(text).filter((line) => {
    const entry = line.replace(/^module\s.*|(?:^|\s)\/\/.*/, "");
    return entry.includes("\\") || !hostsIn(entry).every(isKnown);
  });
}

/** The first parts of the module paths in a text. */
function hostsIn(text: string): string[] {
  const firsts = text.split(/[\s"'`()]+/).map((word) => word.split("/")[0] ?? "");
  return firsts.filter((first) => /\w\.\w/.test(first) && !GO_VERSION.test(first));
}

const MANIFESTS: [path: RegExp, find: SourceFinder][] = [
  [/(?:requirements|constraints)[\w./-]*\.txt$/, inRequirements],
  [/(?:^|\/)(?:pyproject\.toml|setup\.(?:cfg|py))$/, inPythonSettings],
  [/(?:^|\/)package\.json$/, inPackageJson],
  [/(?:^|\/)go\.(?:mod|work)$/, inGoModule],
];

/**
 * Why the files that a juror wrote may not be installed from, if they may not. An address is allowed
 * where it stands in the user's `words` or in a manifest `before` the change.
 */
export function whySourceRefused(before: Files, written: Files, words: string): string | undefined {
  const manifests = Object.entries(before).filter(([path]) =>
    MANIFESTS.some(([pattern]) => pattern.test(path)),
  );
  const own = [words, ...manifests.map(([, text]) => text)].join("\n");
  const given = new Set([...(own.match(ADDRESS) ?? []).map(bare), ...hostsIn(own)]);

  for (const [path, text] of Object.entries(written)) {
    const old = fileAt(before, path) ?? "";
    if (text === old) continue;
    if (LOCK_FILE.test(path)) {
      return `${path} says where packages are fetched from, so only its package manager may write it. Leave it as it is.`;
    }
    const find = MANIFESTS.find(([pattern]) => pattern.test(path))?.[1];
    const known = new Set(find?.(old, given));
    const added = find?.(text, given).find((entry) => !known.has(entry));
    if (added !== undefined) {
      return `It adds \`${added.slice(0, 200)}\` to ${path}. Give a package only by its registry name and version, with no address or option that the user did not give.`;
    }
  }
  return undefined;
}
