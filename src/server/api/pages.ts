import type { Context } from "hono";
import { callerOf } from "./access.ts";
import type { AppEnv } from "./routing.ts";

/** Where scripts look for an API, the page's shell would pass for an answer. */
const NEVER_A_PAGE = /^\/(api|agents|\.well-known)(\/|$)/;

/** The page and its files hold no data, and a share link and the sign-in form need them. */
export async function servePage(c: Context<AppEnv>): Promise<Response> {
  if (NEVER_A_PAGE.test(c.req.path)) return c.notFound();
  const response = await c.env.ASSETS.fetch(c.req.raw);
  const isShell = response.headers.get("content-type")?.startsWith("text/html");
  if (isShell && c.req.path.startsWith("/assets/")) return c.notFound();
  if (!isShell || (await callerOf(c))) return response;
  const headers = { "Content-Type": "text/html; charset=utf-8", "WWW-Authenticate": "Bearer" };
  // A browser that has the shell from a session gone by was answered 304, which has no body.
  const shell = await c.env.ASSETS.fetch(new URL("/", c.req.url));
  return new Response(shell.body, { status: 401, headers });
}
