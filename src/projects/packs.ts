// A project is stored as a few gzipped tars, which a sandbox unpacks as they are.
import { packTar, type TarEntry, unpackTar } from "modern-tar";

/** Small enough to open whole for one file, and large enough that a project has few. */
const PACK_BYTES = 4 * 2 ** 20;
const TAR_OVERHEAD = 768;

export function packKey(prefix: string, pack: string): string {
  return `${prefix}${pack}.tar.gz`;
}

export class PackWriter {
  readonly #bucket: R2Bucket;
  readonly #prefix: string;
  readonly #series: string;
  #count = 0;
  #entries: TarEntry[] = [];
  #bytes = 0;

  constructor(bucket: R2Bucket, prefix: string, series: string) {
    this.#bucket = bucket;
    this.#prefix = prefix;
    this.#series = series;
  }

  /** Gives the name of the pack that the file went into. */
  async add(path: string, body: Uint8Array, executable: boolean): Promise<string> {
    if (this.#bytes + body.length > PACK_BYTES) await this.flush();
    const mode = executable ? 0o755 : 0o644;
    this.#entries.push({ header: { name: path, size: body.length, mode }, body });
    this.#bytes += body.length + TAR_OVERHEAD;
    return this.#name();
  }

  /** They join the last file's pack, since a pack is known only by its files. */
  addLinks(links: Map<string, string>): void {
    for (const [name, linkname] of links) {
      this.#entries.push({ header: { name, linkname, type: "symlink", size: 0 } });
    }
  }

  async flush(): Promise<void> {
    if (this.#entries.length === 0) return;
    const tar = new Response(await packTar(this.#entries.splice(0))).body;
    const gzipped = await new Response(tar?.pipeThrough(new CompressionStream("gzip"))).blob();
    await this.#bucket.put(packKey(this.#prefix, this.#name()), gzipped);
    this.#count += 1;
    this.#bytes = 0;
  }

  #name(): string {
    return `${this.#series}-${this.#count}`;
  }
}

export async function readPack(
  bucket: R2Bucket,
  key: string,
  wanted: Set<string>,
): Promise<[path: string, bytes: Uint8Array][]> {
  const stored = await bucket.get(key);
  if (!stored) throw new Error(`${key} is missing from R2`);
  const tar = await new Response(stored.body.pipeThrough(new DecompressionStream("gzip"))).bytes();
  const entries = await unpackTar(tar, { filter: (header) => wanted.has(header.name) });
  return entries.map(({ header, data }) => [header.name, data ?? new Uint8Array()]);
}

/** Runs of files that each fit in memory. In stored order, a run spans few packs. */
export function inBatches<File extends { bytes: number }>(files: File[]): File[][] {
  let total = 0;
  const batches = Map.groupBy(files, ({ bytes }) => {
    total += bytes;
    return Math.floor(total / PACK_BYTES);
  });
  return [...batches.values()];
}
