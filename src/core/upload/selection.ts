import { PROJECT_LIMITS } from "../api/projects.ts";
import { decodeFile } from "../patch/file-format.ts";
import type { LeftOut } from "../record/files.ts";
import { Refusal } from "../refusal.ts";
import { isSecretPath } from "../secrets/secret-files.ts";
import { isManifest } from "./file-kinds.ts";
import { folderOf, gitignore } from "./gitignore.ts";
import { checkUnpackedSize, megabytes, type Source, tooLarge } from "./source.ts";

/** What an operating system or git leaves about, which nobody needs to be told of. */
const LITTER = /(^|\/)(\.git|__MACOSX|\.DS_Store|Thumbs\.db|\._[^/]*)(\/|$)/i;
const GENERATED_FOLDER = /^(?:.*?\/)??(?:node_modules|__pycache__|\.pytest_cache|\.venv|\.tox)\//;
const LARGEST_GITIGNORE = 256 * 1024;
/** The links go into a case's record. */
const LINKS = { most: 500, longestTarget: 1000 };

interface Listed {
  /** Its place among the source's entries. */
  index: number;
  bytes: number;
  isLink: boolean;
  /** Where a symbolic link leads. */
  target?: string;
  /** The text of a .gitignore. */
  rules?: string;
}

/** By path. A generated folder stands for all that is in it, and its path ends in a slash. */
type Listing = Map<string, Listed>;

export interface Selection {
  /** The path of each entry to keep, by its place in the source. */
  kept: Map<number, string>;
  /** The target of each link to keep, by its path. */
  links: Map<string, string>;
  leftOut: LeftOut[];
  /** The folder that wrapped everything, or "". */
  wrapper: string;
}

/** What tools leave in a folder, which is no part of anyone's change. */
export function isLitter(path: string): boolean {
  return LITTER.test(path) || GENERATED_FOLDER.test(path);
}

function badPath(path: string, fault: string): Refusal {
  const shown = JSON.stringify(path.slice(0, 200));
  return new Refusal("bad_path", `The path ${shown} ${fault}. Rename or remove it, and try again.`);
}

export function cleanPath(written: string, origin: Source["origin"]): string {
  // macOS decomposes accents in archives, where the user's imports and git have them composed.
  const path = (origin === "archive" ? written.normalize() : written).replaceAll("\\", "/");
  const parts = path.split("/").filter((part) => part !== "" && part !== ".");
  if (/^(\/|[a-z]:\/)/i.test(path) || parts.includes("..")) {
    throw badPath(written, "leads outside the project");
  }
  if (parts.length === 0 || path.endsWith("/")) throw badPath(written, "names no file");
  if (/\p{Cc}/u.test(path)) throw badPath(written, "contains a control character");
  const encoder = new TextEncoder();
  if (path.length > 1000 || parts.some((part) => encoder.encode(part).length > 255)) {
    throw badPath(written, "is too long");
  }
  return parts.join("/");
}

async function list(source: Source): Promise<Listing> {
  const listing: Listing = new Map();
  let index = -1;
  let total = 0;
  for await (const entry of source.entries()) {
    index += 1;
    total += entry.bytes;
    checkUnpackedSize(index + 1, total);
    // A folder's icon on macOS is a file named "Icon" and a carriage return.
    if (entry.path.endsWith("Icon\r")) continue;
    const path = cleanPath(entry.path, source.origin);
    if (LITTER.test(path)) continue;
    const generated = GENERATED_FOLDER.exec(path)?.[0];
    if (generated) {
      listing.set(generated, { index, bytes: 0, isLink: false });
      continue;
    }
    const listed: Listed = { index, bytes: entry.bytes, isLink: entry.kind !== "file" };
    if (entry.kind === "symlink" && entry.bytes <= LINKS.longestTarget) {
      listed.target = decodeFile(await entry.read())?.text;
    }
    // What a repository holds was committed on purpose, and git would not ignore it.
    const hasRules = source.origin !== "git" && /(^|\/)\.gitignore$/.test(path);
    if (hasRules && entry.bytes <= LARGEST_GITIGNORE && !listed.isLink) {
      listed.rules = decodeFile(await entry.read())?.text;
    }
    listing.set(path, listed);
  }
  return listing;
}

/** The folder around everything, with its slash. A Python package is no wrapper: imports name it. */
function findWrapper(paths: string[]): string {
  let wrapper = "";
  for (;;) {
    const folder = wrapper + (paths[0]?.slice(wrapper.length).replace(/\/.*/, "") ?? "") + "/";
    if (!paths.every((path) => path.startsWith(folder) && path !== folder)) return wrapper;
    const inside = paths.map((path) => path.slice(folder.length));
    const isRoot = inside.some((path) => !path.includes("/") && isManifest(path));
    if (isRoot) return folder;
    // Past the first, a lone folder such as src is more likely the project's own.
    const isDoubled = folder === wrapper + wrapper;
    if (inside.includes("__init__.py") || (wrapper !== "" && !isDoubled)) return wrapper;
    wrapper = folder;
  }
}

function ancestors(path: string): string[] {
  return Array.from(path.matchAll(/\//g), (slash) => path.slice(0, slash.index + 1));
}

/** By its own words. A sandbox has nothing of the machine's for a chain of links to reach. */
function staysInside(path: string, target = "/"): boolean {
  if (/^\/|^$|\p{Cc}/u.test(target) || target.length > LINKS.longestTarget) return false;
  let depth = ancestors(path).length;
  return target.split("/").every((part) => {
    if (part !== "" && part !== ".") depth += part === ".." ? -1 : 1;
    return depth >= 0;
  });
}

/** Gives why a path is left out. An ignored file is reported as its outermost ignored folder. */
function leaver(listing: Listing): (path: string, listed: Listed) => LeftOut | undefined {
  const rules = new Map<string, string>();
  for (const [path, listed] of listing) {
    if (listed.rules !== undefined) rules.set(folderOf(path), listed.rules);
  }
  const isIgnored = gitignore(rules);
  const isIgnoredFolder = (folder: string): boolean =>
    listing.has(`${folder}pyvenv.cfg`) || isIgnored(folder);

  return (path, listed) => {
    const folder = ancestors(path).find(isIgnoredFolder);
    if (folder || path.endsWith("/")) return { path: folder ?? path, reason: "ignored" };
    if (isSecretPath(path)) return { path, reason: "secret" };
    if (isIgnored(path)) return { path, reason: "ignored" };
    if (listed.isLink && !staysInside(path, listed.target)) return { path, reason: "link" };
    return listed.bytes > PROJECT_LIMITS.fileBytes ? { path, reason: "large" } : undefined;
  };
}

export function checkKeptSize(files: number, bytes: number): void {
  if (files > PROJECT_LIMITS.files) {
    throw tooLarge(`The project has more than ${PROJECT_LIMITS.files.toLocaleString("en")} files.`);
  }
  if (bytes > PROJECT_LIMITS.bytes) {
    throw tooLarge(`The project's files come to more than ${megabytes(PROJECT_LIMITS.bytes)}.`);
  }
}

/** Decides what to keep of a source, before any of it is stored. */
export async function select(source: Source): Promise<Selection> {
  const written = await list(source);
  const wrapper = source.origin === "archive" ? findWrapper([...written.keys()]) : "";
  const listing: Listing = new Map();
  for (const [path, listed] of written) listing.set(path.slice(wrapper.length), listed);

  const whyLeftOut = leaver(listing);
  const kept = new Map<number, string>();
  const links = new Map<string, string>();
  const leftOut = new Map<string, LeftOut>();
  let bytes = 0;
  for (const [path, listed] of listing) {
    const left = whyLeftOut(path, listed);
    if (left) {
      leftOut.set(left.path, left);
      continue;
    }
    const clash = ancestors(path).find((folder) => listing.has(folder.slice(0, -1)));
    if (clash) throw badPath(clash.slice(0, -1), "is both a file and a folder");
    if (listed.target !== undefined) {
      if (links.size < LINKS.most) links.set(path, listed.target);
      else leftOut.set(path, { path, reason: "link" });
      continue;
    }
    kept.set(listed.index, path);
    bytes += listed.bytes;
    checkKeptSize(kept.size, bytes);
  }
  return { kept, links, leftOut: [...leftOut.values()], wrapper };
}
