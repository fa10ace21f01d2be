import type { Context } from "hono";
import { createMiddleware } from "hono/factory";
import { Refusal } from "../core/refusal.ts";
import { isLaptop } from "./access.ts";
import type { AppEnv } from "./routing.ts";

const MB = 1024 * 1024;

/** A client that is cut off in mid-upload sees a broken pipe, and never the refusal. */
const MOST_DISCARDED_BYTES = 512 * MB;

const STREAMED = /^\/api\/(projects|import)$/;

/**
 * Caps a body and reads it as JSON whatever its Content-Type, with an empty one as `{}`, so that a
 * bare `curl -d` works. Projects and imports stream, under limits of their own.
 */
export const readBody = createMiddleware<AppEnv>(async (c, next) => {
  const { method, raw, path } = c.req;
  if (["POST", "PUT", "PATCH"].includes(method) && !STREAMED.test(path)) {
    const bytes = await readCapped(raw, mostMegabytes(c));
    const headers = new Headers(raw.headers);
    headers.set("content-type", "application/json");
    c.req.raw = new Request(raw, { method, headers, body: bytes.size > 0 ? bytes : "{}" });
  }
  await next();
});

/** A case may carry a whole project in `files`, but a deployed Worker has 128 MB of memory. */
function mostMegabytes(c: Context<AppEnv>): number {
  return c.req.path === "/api/cases" && isLaptop(c.env) ? 128 : 16;
}

async function readCapped(request: Request, megabytes: number): Promise<Blob> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (request.body as ReadableStream<Uint8Array> | null) ?? []) {
    size += chunk.length;
    if (size <= megabytes * MB) chunks.push(chunk);
    if (size > MOST_DISCARDED_BYTES) break;
  }
  if (size <= megabytes * MB) return new Blob(chunks);
  const message = `The body is over ${megabytes} MB. Send less, or upload files to POST /api/projects and pass its id as \`projectId\`.`;
  throw new Refusal("body_too_large", message, 413);
}
