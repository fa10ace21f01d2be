import type { Context } from "hono";
import { createMiddleware } from "hono/factory";
import { isLaptop } from "../../config/mode.ts";
import { Refusal } from "../../core/refusal.ts";
import { MemoryShare } from "./memory-share.ts";
import type { AppEnv } from "./routing.ts";

const MB = 1024 * 1024;

/** A client that is cut off in mid-upload sees a broken pipe, and never the refusal. */
const MOST_DISCARDED_BYTES = 512 * MB;

/** Deeper than any request needs, and shallow enough for code that recurses. */
const MOST_DEPTH = 256;
const SIGN_IN_BYTES = 4096;

const STREAMED = /^\/api\/(projects|import)$/;

/**
 * Caps a body and reads it as JSON whatever its Content-Type, with an empty one as `{}`, so that a
 * bare `curl -d` works. Projects and imports stream, under limits of their own.
 */
export const readBody = createMiddleware<AppEnv>(async (c, next) => {
  const { method, raw, path } = c.req;
  using share = isLaptop(c.env) ? undefined : new MemoryShare();
  if (["POST", "PUT", "PATCH"].includes(method) && !STREAMED.test(path)) {
    const bytes = await readCapped(raw, mostBytes(c), share);
    const headers = new Headers(raw.headers);
    headers.set("content-type", "application/json");
    c.req.raw = new Request(raw, { method, headers, body: bytes.size > 0 ? bytes : "{}" });
  }
  await next();
});

/** A case may carry a whole project in `files`, but a deployed Worker has 128 MB of memory. */
function mostBytes({ req, env }: Context<AppEnv>): number {
  if (req.path === "/api/session") return SIGN_IN_BYTES;
  if (isLaptop(env)) return (req.path === "/api/cases" ? 128 : 16) * MB;
  // A tool's arguments are held twice, since it sends them on to a route.
  return (req.path === "/mcp" ? 8 : 16) * MB;
}

async function readCapped(request: Request, most: number, share?: MemoryShare): Promise<Blob> {
  const mostRead = share ? most * 2 : MOST_DISCARDED_BYTES;
  if (Number(request.headers.get("content-length")) > mostRead) throw tooLarge(most);
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (request.body as ReadableStream<Uint8Array> | null) ?? []) {
    size += chunk.length;
    if (size <= most && (share?.growTo(size) ?? true)) chunks.push(chunk);
    else chunks.length = 0;
    if (size > mostRead) break;
  }
  if (size > most) throw tooLarge(most);
  share?.throwIfRefused();
  if (isTooDeep(chunks)) {
    const message = `The body nests more than ${MOST_DEPTH} levels deep. Send a flatter one.`;
    throw new Refusal("body_too_deep", message);
  }
  return new Blob(chunks);
}

function tooLarge(most: number): Refusal {
  const message =
    most === SIGN_IN_BYTES
      ? "The body is too long for a sign-in. Send only the key."
      : `The body is over ${most / MB} MB. Send less, or upload the files as a project.`;
  return new Refusal("body_too_large", message, 413);
}

const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] =
  new TextEncoder().encode('"\\[]{}');

/** Counts brackets outside strings, before any parser builds what they describe. */
function isTooDeep(chunks: Uint8Array[]): boolean {
  let depth = 0;
  let inString = false;
  let escaped = false;
  for (const chunk of chunks) {
    for (const byte of chunk) {
      if (escaped) escaped = false;
      else if (byte === QUOTE) inString = !inString;
      else if (inString) escaped = byte === BACKSLASH;
      else if (byte === OPEN_LIST || byte === OPEN_OBJECT) depth++;
      else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
      if (depth > MOST_DEPTH) return true;
    }
  }
  return false;
}
