import type { Secret } from "../record/secret.ts";
import { findSecrets } from "./find.ts";
import { Masker, standsAlone } from "./masker.ts";
import { PLACEHOLDER, placeholderOf } from "./placeholder.ts";
import { isCode, openAt } from "./surroundings.ts";
import { TextIndex } from "./text-index.ts";
import { COMMON_WORDS, isPlainWord } from "./values.ts";

/** A case's secrets as they are gathered. Call `read` for every text, then `trace` for every file. */
export class Catalogue {
  readonly #byValue = new Map<string, Secret>();
  readonly #holders = new Map<Secret, Set<string>>();
  readonly #index = new TextIndex<Secret>();

  /** Those already known keep their placeholders. */
  constructor(known: readonly Secret[] = []) {
    for (const secret of known) this.#add({ ...secret, paths: [...secret.paths] });
  }

  get isEmpty(): boolean {
    return this.#byValue.size === 0;
  }

  read(text: string, path?: string, firstLine = 1): void {
    let [line, counted] = [firstLine, 0];
    for (const { start, value, name } of findSecrets(text, path)) {
      line += text.slice(counted, start).split("\n").length - 1;
      counted = start;
      const isOrdinary = COMMON_WORDS.has(value.toLowerCase()) || value.search(PLACEHOLDER) >= 0;
      const secret =
        this.#byValue.get(value) ??
        this.#add({
          placeholder: placeholderOf(this.#byValue.size + 1),
          value,
          name,
          ...(path !== undefined && { place: { path, line } }),
          paths: [],
          ...(isOrdinary && { ordinary: true }),
        });
      if (path !== undefined && secret.paths.at(-1) !== path) secret.paths.push(path);
    }
  }

  /** Notes the secrets that a file holds under no telling name, and the words that its code uses. */
  trace(text: string, path: string): void {
    for (const hit of this.#index.hits(text)) {
      const secret = hit.item;
      if (secret.ordinary) continue;
      this.#holders.get(secret)?.add(path);
      const isWord = isPlainWord(secret.value) || text[hit.end] === "(";
      const isName = isWord && isCode(path) && standsAlone(text, hit);
      if (isName && isUsedAsName(text, hit.start, hit.end)) secret.ordinary = true;
    }
  }

  list(): Secret[] {
    return [...this.#holders].map(([secret, holders]) => ({
      ...secret,
      paths: [...new Set([...secret.paths, ...(secret.ordinary ? [] : holders)])],
    }));
  }

  #add(secret: Secret): Secret {
    this.#byValue.set(secret.value, secret);
    this.#holders.set(secret, new Set());
    this.#index.add(secret.value, secret);
    return secret;
  }
}

/** By the punctuation beside it, since one line cannot tell whether it lies in a long string. */
function isUsedAsName(text: string, start: number, end: number): boolean {
  const isBeside =
    /[.([]/.test(text[start - 1] ?? "") || /^(?:[([]|\.\w| = )/.test(text.slice(end, end + 3));
  return isBeside && openAt(text, start) === undefined;
}

/** Whether one of the user's words for what to unmask means this secret. */
export function isMeantBy({ placeholder, name, place }: Secret, word: string): boolean {
  return [placeholder, name, place?.path, place && `${place.path}:${place.line}`].includes(word);
}

/** For an error's text, which belongs to no case and so can be masked only by what it shows itself. */
export function maskByItself(text: string): string {
  const catalogue = new Catalogue();
  catalogue.read(text.replace(PLACEHOLDER, ""));
  return new Masker(catalogue.list()).text(text);
}
