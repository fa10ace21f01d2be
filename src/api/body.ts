import type { Context } from "hono";
import { bodyLimit } from "hono/body-limit";
import { createMiddleware } from "hono/factory";
import { Refusal } from "../core/refusal.ts";
import { isLaptop } from "./access.ts";
import type { AppEnv } from "./routing.ts";

/**
 * Caps a body and reads it as JSON whatever its Content-Type, with an empty one as `{}`, so that a
 * bare `curl -d` works. Project uploads stream, under limits of their own.
 */
export const readBody = createMiddleware<AppEnv>(async (c, next) => {
  const hasBody = ["POST", "PUT", "PATCH"].includes(c.req.method);
  if (!hasBody || c.req.path.startsWith("/api/projects")) return next();

  const megabytes = mostMegabytes(c);
  const capped = bodyLimit({
    maxSize: megabytes * 1024 * 1024,
    onError: () => {
      const message = `The body is over ${megabytes} MB. Send less, or upload files to POST /api/projects and pass its id as \`projectId\`.`;
      throw new Refusal("body_too_large", message, 413);
    },
  });
  await capped(c, async () => {
    const bytes = await c.req.raw.arrayBuffer();
    const headers = new Headers(c.req.raw.headers);
    headers.set("content-type", "application/json");
    const body = bytes.byteLength > 0 ? bytes : "{}";
    c.req.raw = new Request(c.req.raw, { method: c.req.method, headers, body });
    await next();
  });
});

/** A case may carry a whole project in `files`, but a deployed Worker has 128 MB of memory. */
function mostMegabytes(c: Context<AppEnv>): number {
  return c.req.path === "/api/cases" && isLaptop(c.env) ? 128 : 16;
}
