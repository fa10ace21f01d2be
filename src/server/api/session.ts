import { createRoute, OpenAPIHono } from "@hono/zod-openapi";
import type { Context } from "hono";
import { setCookie } from "hono/cookie";
import { accountOf } from "../access/account.ts";
import type { Caller } from "../access/caller.ts";
import { identify } from "../access/identify.ts";
import { isLaptop } from "../../config/mode.ts";
import { Session, SignIn } from "../../core/api/access.ts";
import { Refusal } from "../../core/refusal.ts";
import { logEvent } from "../../log.ts";
import { audit } from "../storage/audit-log.ts";
import { endSession, findKey, SESSION_SECONDS, startSession } from "../storage/keys.ts";
import { callerOf, sessionCookie } from "./access.ts";
import { limitRate } from "./limits.ts";
import { type AppEnv, json, jsonBody, refusals } from "./routing.ts";

/** Open to nobody, since this is where one becomes somebody. */
export const sessionRoutes = new OpenAPIHono<AppEnv>();

sessionRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/session",
    summary: "Who is signed in, if anyone",
    responses: { 200: json(Session, "The user and their scopes") },
  }),
  async (c) => c.json(shown(c, await callerOf(c)), 200),
);

sessionRoutes.openapi(
  createRoute({
    method: "post",
    path: "/api/session",
    summary: "Sign a browser in with a key",
    request: { body: jsonBody(SignIn) },
    responses: { 200: json(Session, "The user, with a cookie for 30 days"), ...refusals },
  }),
  async (c) => {
    if (isLaptop(c.env)) return c.json(shown(c, await callerOf(c)), 200);
    const key = await findKey(c.env, c.req.valid("json").key);
    if (!key) {
      // Not in the audit log, which a stranger could otherwise fill.
      logEvent(c.env, "user.refused", { address: c.req.header("cf-connecting-ip") });
      const message = "That key is unknown, revoked or expired. Ask the operator for a new one.";
      throw new Refusal("bad_key", message, 401);
    }
    await limitRate(c.env, key.owner);
    await signOut(c);
    const session = await startSession(c.env, key);
    const caller = await identify(c.env, { session });
    if (caller) c.set("caller", caller);
    await audit(c.env, key.owner, "user.signed_in", key.id);
    keepCookie(c, session, SESSION_SECONDS);
    return c.json(shown(c, caller), 200);
  },
);

sessionRoutes.openapi(
  createRoute({
    method: "delete",
    path: "/api/session",
    summary: "Sign a browser out, and close its sockets",
    responses: { 204: { description: "Signed out" } },
  }),
  async (c) => {
    await signOut(c);
    keepCookie(c, "", 0);
    return c.body(null, 204);
  },
);

/** Ends the browser's session, if it has one. Its other tabs' sockets would outlast the cookie. */
async function signOut(c: Context<AppEnv>): Promise<void> {
  const caller = await callerOf(c);
  if (caller?.via !== "session") return;
  c.set("caller", caller);
  await endSession(c.env, caller.pass);
  await accountOf(c.env, caller.owner).endSockets(caller.pass);
  await audit(c.env, caller.owner, "user.signed_out", caller.keyId ?? "");
}

function keepCookie(c: Context, value: string, maxAge: number): void {
  const secure = c.req.url.startsWith("https:");
  setCookie(c, sessionCookie(c), value, {
    path: "/",
    httpOnly: true,
    sameSite: "Lax",
    secure,
    maxAge,
  });
}

function shown(c: Context<AppEnv>, caller: Caller | undefined): Session {
  return Session.parse({ signInRequired: !isLaptop(c.env), user: caller ?? null });
}
