// A project's files as the search for secrets reads them: all of them, whatever their size or kind.
import { decodeFile } from "../core/patch/file-format.ts";
import type { ProjectStore } from "./contract.ts";
import { LARGEST_TEXT } from "./open-files.ts";
import { inBatches } from "./packs.ts";

export type SearchableText = [path: string, text: string, firstLine?: number];

/** Pieces overlap by more than a name and its value take, so that one of them has both. */
const OVERLAP = 4096;
const LEGIBLE_RUN = /[ -~]{8,}/g;
const NEWLINE = 10;

/** A large file comes in pieces, and a binary one as the runs of text in it. */
export function* searchableParts(path: string, bytes: Uint8Array): Generator<SearchableText> {
  let line = 1;
  for (let start = 0; start < bytes.length; start += LARGEST_TEXT) {
    const piece = bytes.subarray(start, start + LARGEST_TEXT + OVERLAP);
    const legible = (): string[] => new TextDecoder().decode(piece).match(LEGIBLE_RUN) ?? [];
    yield [path, decodeFile(piece)?.text ?? legible().join("\n"), line];
    if (piece.length <= LARGEST_TEXT) return;
    line += piece.subarray(0, LARGEST_TEXT).filter((byte) => byte === NEWLINE).length;
  }
}

export async function* searchableTexts(
  store: ProjectStore,
  projectId: string,
): AsyncGenerator<SearchableText> {
  for (const batch of inBatches(await store.manifest(projectId))) {
    const paths = batch.map(({ path }) => path);
    for (const [path, bytes] of await store.read(projectId, paths)) {
      yield* searchableParts(path, bytes);
    }
  }
}
