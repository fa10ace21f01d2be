import type { Context } from "hono";
import { currentOwner, signInRefusal } from "./access.ts";
import type { AppEnv } from "./routing.ts";

/** Where scripts look for an API, the page's shell would pass for an answer. */
const NEVER_A_PAGE = /^\/(api|agents)(\/|$)/;

/** The page and its files. The files are open to all, since a share link needs them. */
export async function servePage(c: Context<AppEnv>): Promise<Response> {
  if (NEVER_A_PAGE.test(c.req.path)) return c.notFound();
  const response = await c.env.ASSETS.fetch(c.req.raw);
  const isShell = response.headers.get("content-type")?.startsWith("text/html");
  if (isShell && c.req.path.startsWith("/assets/")) return c.notFound();
  if (isShell && !currentOwner(c.env)) throw signInRefusal();
  return response;
}
