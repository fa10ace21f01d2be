import { concatBytes } from "@noble/hashes/utils.js";
import { PROJECT_LIMITS } from "../../core/api/projects.ts";
import { megabytes, tooLarge } from "../../core/upload/source.ts";

const PART_BYTES = 4 * 2 ** 20;
const KEYS_A_DELETE = 1000;

export function checkUploadSize(bytes: number): void {
  if (bytes > PROJECT_LIMITS.uploadBytes) {
    throw tooLarge(`The upload is larger than ${megabytes(PROJECT_LIMITS.uploadBytes)}.`);
  }
}

/** An upload that can be read at any offset, held in R2 with only two of its parts in memory. */
export class Spool {
  size = 0;
  readonly #bucket: R2Bucket;
  readonly #prefix: string;
  readonly #storedKeys: string[] = [];
  #last = new Uint8Array(PART_BYTES);
  #recent?: { key: string; bytes: Uint8Array };

  constructor(bucket: R2Bucket, prefix: string) {
    this.#bucket = bucket;
    this.#prefix = prefix;
  }

  async fill(body: ReadableStream<Uint8Array>, checkSize = checkUploadSize): Promise<void> {
    for await (let chunk of body.values({ preventCancel: true })) {
      checkSize(this.size + chunk.length);
      while (chunk.length > 0) {
        const used = this.size % PART_BYTES;
        const fitting = chunk.subarray(0, PART_BYTES - used);
        this.#last.set(fitting, used);
        this.size += fitting.length;
        chunk = chunk.subarray(fitting.length);
        if (this.size % PART_BYTES === 0) await this.#storeLast();
      }
    }
  }

  /** Gives less than `length` only at the end. */
  async read(offset: number, length: number): Promise<Uint8Array> {
    const end = Math.min(offset + length, this.size);
    const pieces: Uint8Array[] = [];
    for (let at = offset; at < end; ) {
      const start = at % PART_BYTES;
      const part = await this.#part(Math.floor(at / PART_BYTES));
      const piece = part.subarray(start, start + end - at);
      pieces.push(piece);
      at += piece.length;
    }
    return concatBytes(...pieces);
  }

  /** Small chunks, since one chunk of gzip can unpack to a thousand times its size. */
  stream(): ReadableStream<Uint8Array> {
    let offset = 0;
    return new ReadableStream({
      pull: async (controller) => {
        const chunk = await this.read(offset, 32 * 1024);
        offset += chunk.length;
        if (chunk.length > 0) controller.enqueue(chunk);
        else controller.close();
      },
    });
  }

  async discard(): Promise<void> {
    for (let from = 0; from < this.#storedKeys.length; from += KEYS_A_DELETE) {
      await this.#bucket.delete(this.#storedKeys.slice(from, from + KEYS_A_DELETE));
    }
  }

  async #storeLast(): Promise<void> {
    const key = this.#prefix + this.#storedKeys.length;
    this.#storedKeys.push(key);
    await this.#bucket.put(key, this.#last);
    this.#last = new Uint8Array(PART_BYTES);
  }

  async #part(index: number): Promise<Uint8Array> {
    const key = this.#storedKeys[index];
    if (key === undefined) return this.#last;
    if (this.#recent?.key !== key) {
      const stored = await this.#bucket.get(key);
      if (!stored) throw new Error(`Part ${index} of an upload is missing from R2`);
      this.#recent = { key, bytes: await stored.bytes() };
    }
    return this.#recent.bytes;
  }
}
