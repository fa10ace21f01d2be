import type { Context, Handler, Hono } from "hono";
import type { AppEnv } from "../api/routing.ts";
import { Api } from "../../client/api.ts";

/** These describe the MCP request itself. All others say who is calling, and are passed on. */
const OWN_HEADER = /^(content-|accept|transfer-encoding|last-event-id|mcp-)/;
const MOST_BODY_BYTES = 16 * 1024 * 1024;

type App = Pick<Hono<AppEnv>, "fetch">;

/** Each call passes the app's own access check again, so a tool can do only what its caller could. */
function apiAsCaller(app: App, c: Context<AppEnv>): Api {
  return new Api(new URL(c.req.url).origin, async (request) => {
    for (const [name, value] of c.req.raw.headers) {
      if (!OWN_HEADER.test(name)) request.headers.set(name, value);
    }
    // Nothing between here and the route would notice the signal, as a network does.
    request.signal.throwIfAborted();
    return app.fetch(request, c.env, c.executionCtx);
  });
}

/** MCP over streamable HTTP, with no session. */
export function serveMcp(app: App): Handler<AppEnv> {
  return async (c) => {
    // The SDK is large, and most starts never need it.
    const [{ createMcpHandler }, { juryTools }] = await Promise.all([
      import("@modelcontextprotocol/server"),
      import("../../client/mcp-tools.ts"),
    ]);
    const tools = { connect: () => Promise.resolve(apiAsCaller(app, c)) };
    const handler = createMcpHandler(() => juryTools(tools), {
      maxRequestBodySize: MOST_BODY_BYTES,
    });
    return handler.fetch(c.req.raw);
  };
}
