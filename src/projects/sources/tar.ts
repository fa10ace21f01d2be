import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { createTarDecoder, type ParsedTarEntry } from "modern-tar";
import { damaged, type Source, type SourceEntry } from "../../core/upload/source.ts";
import type { Spool } from "./spool.ts";

function unreadable(): never {
  throw damaged("it is cut short, or holds something other than a tar");
}

async function readBody({ header, body }: ParsedTarEntry): Promise<Uint8Array> {
  const bytes = new Uint8Array(header.size);
  let filled = 0;
  for await (const chunk of body) {
    bytes.set(chunk, filled);
    filled += chunk.length;
  }
  return bytes;
}

async function* readEntries(stream: ReadableStream<Uint8Array>): AsyncGenerator<SourceEntry> {
  try {
    for await (const entry of stream.pipeThrough(createTarDecoder({ strict: true }))) {
      const { name, type = "file", size, mode = 0, linkname } = entry.header;
      let wasRead = false;
      if (type !== "directory") {
        yield {
          path: name,
          kind: type === "file" || type === "symlink" ? type : "link",
          bytes: size,
          executable: (mode & 0o100) !== 0,
          async read() {
            if (type === "symlink") return new TextEncoder().encode(linkname);
            wasRead = true;
            return readBody(entry).catch(unreadable);
          },
          async *chunks() {
            wasRead = true;
            try {
              yield* entry.body;
            } catch {
              unreadable();
            }
          },
        };
      }
      if (!wasRead) await entry.body.cancel();
    }
  } catch {
    unreadable();
  }
}

/** DecompressionStream refuses the zeros that macOS's tar pads with, and a gzip of several members. */
function gunzipped(stream: ReadableStream<Uint8Array>): ReadableStream<Uint8Array> {
  // An error reaches the reader through the stream itself.
  const chunks = pipeline(stream.values(), createGunzip(), () => undefined)[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const next = await chunks.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
  });
}

export function tarSource(spool: Spool, gzipped: boolean): Source {
  return {
    origin: "archive",
    entries() {
      const stream = spool.stream();
      return readEntries(gzipped ? gunzipped(stream) : stream);
    },
  };
}
