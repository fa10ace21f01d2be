import { fromBase64 } from "@exodus/bytes/base64.js";
import type { Change, FileFormat, KnownFiles } from "../record/files.ts";
import { blobId } from "./binary-patch.ts";
import { changedPaths } from "./change.ts";
import { CODECS, decodeFile, PLAIN_FORMAT } from "./file-format.ts";
import { fileAt } from "./paths.ts";
import { isExecutable } from "./tree-draft.ts";

/** What a change does to one file. */
export interface Effect {
  /** The file's path before and after. A new file has no `from`, and a deleted one no `to`. */
  from?: string;
  to?: string;
  path: string;
  /** The text before and after. A binary file has none. */
  before?: string;
  after?: string;
  /** Phrases for what a diff of the texts does not show, such as "deleted". */
  notes: string[];
}

/** Git's own threshold: the share of lines that a renamed file keeps. */
const RENAMED_SHARE = 0.5;
const MOST_PAIRS_COMPARED = 2500;

/** In the order of the paths. A file that is removed and written much the same elsewhere is renamed. */
export function effectsOf(known: KnownFiles, change: Change): Effect[] {
  const exists = (path: string): boolean =>
    Object.hasOwn(known.files, path) || Object.hasOwn(known.binaries ?? {}, path);
  const removed = new Set(change.removed);
  const written = changedPaths(change).filter((path) => !removed.has(path));
  const added = written.filter((path) => !exists(path));
  const sources = renames(known, change, [...removed].sort(), added.sort());
  const pairs = [
    ...written.map((to) => ({ from: exists(to) ? to : sources.get(to), to, path: to })),
    ...[...removed.difference(new Set(sources.values()))].map((from) => ({ from, path: from })),
  ];
  return pairs
    .map((pair) => effectOf(known, change, pair))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
}

function effectOf(
  known: KnownFiles,
  change: Change,
  pair: Pick<Effect, "from" | "to" | "path">,
): Effect {
  const { from, to } = pair;
  const before = from === undefined ? undefined : fileAt(known.files, from);
  if (to === undefined) return { ...pair, before, notes: ["deleted"] };

  const bytes = fileAt(change.bytes ?? {}, to);
  const after = fileAt(change.files, to) ?? (bytes === undefined ? before : undefined);
  const was = from !== undefined && isExecutable(known, from);
  const is = fileAt(change.executable ?? {}, to) ?? isExecutable(known, to);
  const oldFormat = fileAt(known.formats, from ?? to) ?? PLAIN_FORMAT;
  const newFormat = bytes === undefined ? undefined : decodeFile(fromBase64(bytes))?.format;
  const notes = [
    from !== undefined && from !== to && `renamed from ${from}`,
    after === undefined && (from === undefined ? "new binary file" : "binary file"),
    after === "" && from === undefined && "new empty file",
    is !== was && (is ? "made executable" : "no longer executable"),
    ...(newFormat ? formatNotes(oldFormat, newFormat) : []),
  ];
  return { ...pair, before, after, notes: notes.filter((note) => note !== false) };
}

function formatNotes(before: FileFormat, after: FileFormat): (string | false)[] {
  const lineEnds = ({ lineEnd, oddLines }: FileFormat): string =>
    oddLines ? "mixed" : lineEnd.toUpperCase();
  return [
    after.encoding !== before.encoding && `stored in ${CODECS[after.encoding].name}`,
    after.bom !== before.bom && `byte order mark ${after.bom ? "added" : "removed"}`,
    lineEnds(after) !== lineEnds(before) && `${lineEnds(after)} line ends`,
  ];
}

/** By the path of each new file, the removed file that it comes from. */
function renames(
  known: KnownFiles,
  change: Change,
  removed: string[],
  added: string[],
): Map<string, string> {
  const sources = new Map<string, string>();
  const left = new Set(removed);
  function pair(isSource: (from: string, to: string) => boolean): void {
    for (const to of added.filter((path) => !sources.has(path))) {
      const from = left.values().find((path) => isSource(path, to));
      if (from !== undefined && left.delete(from)) sources.set(to, from);
    }
  }
  const binaries = left.size > 0 ? Object.entries(change.bytes ?? {}) : [];
  const ids = new Map(binaries.map(([path, bytes]) => [path, blobId(fromBase64(bytes))]));
  pair((from, to) => {
    const text = fileAt(known.files, from);
    if (text !== undefined) return text !== "" && text === fileAt(change.files, to);
    return ids.has(to) && ids.get(to) === fileAt(known.binaries ?? {}, from)?.id;
  });
  if (left.size * (added.length - sources.size) <= MOST_PAIRS_COMPARED) {
    pair((from, to) => areAlike(fileAt(known.files, from), fileAt(change.files, to)));
  }
  return sources;
}

function areAlike(first = "", second = ""): boolean {
  const linesOf = (text: string): Set<string> => new Set(text.split("\n").filter(Boolean));
  const [one, other] = [linesOf(first), linesOf(second)];
  return one.intersection(other).size / Math.max(one.size, other.size) >= RENAMED_SHARE;
}

/** A sentence for each file of which the change does more than write the text. */
export function effectSentences(known: KnownFiles, change: Change): string[] {
  return effectsOf(known, change)
    .filter(({ notes }) => notes.length > 0)
    .map(({ path, notes }) => `${path}: ${notes.join(", ")}.`);
}
