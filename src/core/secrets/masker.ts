import type { Files } from "../record/files.ts";
import type { Secret } from "../record/secret.ts";
import { findSecrets } from "./find.ts";
import { partOf } from "./placeholder.ts";
import { encodedForms, escapedForms } from "./spellings.ts";
import { isCode, openAt } from "./surroundings.ts";
import { type Hit, TextIndex } from "./text-index.ts";
import { COMMON_WORDS, isPlainWord } from "./values.ts";

/** So many characters of a secret in a row are masked wherever they show. */
const PIECE = 8;
const SHORTEST_ENCODING = 6;
/** Past this the index takes no more encodings, so that it fits a Worker's memory. */
const MOST_PIECES = 300_000;

/** Whether a hit is a word of its own. An escape such as `\n` ends a word too. */
export function standsAlone(text: string, { start, end }: Hit<unknown>): boolean {
  const before = text.slice(Math.max(0, start - 2), start);
  return (!/\w$/.test(before) || /^\\[nrt]$/.test(before)) && !/\w/.test(text[end] ?? "");
}

/** Puts placeholders where a case's secrets are. */
export class Masker {
  readonly #secrets: Secret[];
  readonly #files: Files;
  readonly #wholes = new TextIndex<Secret>();
  #output: { pieces: TextIndex<Secret>; readable: Set<string> } | undefined;

  /** What can be read in `files` once they are masked is no secret, and is left alone in output. */
  constructor(secrets: readonly Secret[], files: Files = {}) {
    this.#secrets = secrets.filter(({ unmasked }) => !unmasked);
    this.#files = files;
    for (const secret of this.#secrets) this.#wholes.add(secret.value, secret);
  }

  get isEmpty(): boolean {
    return this.#secrets.length === 0;
  }

  hasSecretIn(path: string): boolean {
    return this.#secrets.some(({ paths }) => paths.includes(path));
  }

  /** Whole values only, so that putting them back gives the same file. */
  file(path: string, text: string): string {
    return this.#withoutWholes(text, path, (hit) => {
      const isWord = isPlainWord(hit.item.value);
      return (
        !hit.item.ordinary && (!isWord || !isCode(path) || openAt(text, hit.start) !== undefined)
      );
    });
  }

  /** Anything but a file: a run's output, a message, a test. Pieces and encodings go too. */
  text(text: string): string {
    if (this.isEmpty) return text;
    const { pieces, readable } = (this.#output ??= this.#indexOutput());
    const masked = this.#withoutWholes(text, undefined, ({ start, end, item }) => {
      if (!item.ordinary) return true;
      const isValue = /^["'`\n]{0,2}$/.test((text[start - 1] ?? "") + (text[end] ?? ""));
      return isValue && !readable.has(item.value);
    });
    const spans: Hit<Secret>[] = [];
    for (const hit of pieces.hits(masked)) {
      const piece = masked.slice(hit.start, hit.end);
      if (readable.has(piece) || (piece.length < PIECE && !standsAlone(masked, hit))) continue;
      const last = spans.at(-1);
      if (last && hit.start < last.end) last.end = Math.max(last.end, hit.end);
      else spans.push(hit);
    }
    return replaced(masked, spans, ({ placeholder }) => partOf(placeholder));
  }

  #withoutWholes(
    text: string,
    path: string | undefined,
    isTelling: (hit: Hit<Secret>) => boolean,
  ): string {
    if (this.isEmpty) return text;
    let found: Map<number, string> | undefined;
    const standsAsSecret = ({ start, item }: Hit<Secret>): boolean => {
      found ??= new Map(findSecrets(text, path).map(({ start, value }) => [start, value]));
      return found.get(start) === item.value;
    };
    const spans: Hit<Secret>[] = [];
    for (const hit of this.#wholes.hits(text)) {
      if (hit.start < (spans.at(-1)?.end ?? 0)) continue;
      const { value } = hit.item;
      const isWhole = (value.length >= PIECE && !isPlainWord(value)) || standsAlone(text, hit);
      if ((isWhole && isTelling(hit)) || standsAsSecret(hit)) spans.push(hit);
    }
    return replaced(text, spans, ({ placeholder }) => placeholder);
  }

  #indexOutput(): { pieces: TextIndex<Secret>; readable: Set<string> } {
    const pieces = new TextIndex<Secret>();
    const add = (form: string, secret: Secret): void => {
      for (let at = 0; at === 0 || at + PIECE <= form.length; at++) {
        pieces.add(form.slice(at, at + PIECE), secret);
      }
    };
    const telling = this.#secrets.filter(({ ordinary }) => !ordinary);
    for (const secret of telling) {
      if (secret.value.length >= PIECE) add(secret.value, secret);
      for (const form of escapedForms(secret.value)) add(form, secret);
    }
    for (const secret of telling.toSorted((a, b) => a.value.length - b.value.length)) {
      if (pieces.size > MOST_PIECES) break;
      const forms = encodedForms(secret.value).filter(({ length }) => length >= SHORTEST_ENCODING);
      for (const form of forms) add(form, secret);
    }

    const sources = Object.entries(this.#files).map(([path, text]) => this.file(path, text));
    const readable = new Set<string>();
    const placeholders = this.#secrets.map(({ placeholder }) => placeholder);
    for (const source of [...sources, ...placeholders, [...COMMON_WORDS].join(" ")]) {
      for (const { start, end } of pieces.hits(source)) readable.add(source.slice(start, end));
    }
    for (const source of sources) {
      for (const hit of this.#wholes.hits(source)) {
        if (standsAlone(source, hit)) readable.add(hit.item.value);
      }
    }
    return { pieces, readable };
  }
}

function replaced(text: string, spans: Hit<Secret>[], by: (secret: Secret) => string): string {
  const parts = spans.map(
    ({ start, item }, index) => text.slice(spans[index - 1]?.end ?? 0, start) + by(item),
  );
  return parts.join("") + text.slice(spans.at(-1)?.end ?? 0);
}
