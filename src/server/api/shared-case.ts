import { createRoute, OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import { SharedCase } from "../../core/api/shares.ts";
import { Refusal } from "../../core/refusal.ts";
import { juryOf } from "../../jury/addresses.ts";
import type { Env } from "../env.ts";
import { findShare, type StoredShare } from "../storage/shares.ts";
import { limitRate } from "./limits.ts";
import { AfterQuery, json, refusals } from "./routing.ts";
import { withPreview } from "./share-preview.ts";
import { sharedRecord } from "./shared-record.ts";
import { forwardSocket, socketAnswer } from "./sockets.ts";

/** All that a token grants. These routes have no owner, and only read. */
export const sharedCaseRoutes = new OpenAPIHono<{ Bindings: Env }>();

export const TokenParams = z.object({ token: z.string() });

export function unknownShare(): Refusal {
  const message = "This link was revoked, has expired or never existed. Ask for a new one.";
  return new Refusal("share_not_found", message, 404);
}

async function liveShare(env: Env, token: string): Promise<StoredShare> {
  const share = await findShare(env, token);
  if (!share) throw unknownShare();
  await limitRate(env, share.owner, share.id);
  return share;
}

sharedCaseRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/shares/{token}",
    summary: "Read a shared case",
    request: { params: TokenParams, query: AfterQuery },
    responses: { 200: json(SharedCase, "The case and its record"), ...refusals },
  }),
  async (c) => {
    const share = await liveShare(c.env, c.req.param("token"));
    const { expiresAt } = share;
    const { view, title, events: all } = await sharedRecord(c.env, share);
    const events = all.slice(c.req.valid("query").after);
    return c.json({ case: view, events, title, expiresAt }, 200);
  },
);

sharedCaseRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/shares/{token}/socket",
    summary: "Follow a shared case live",
    request: { params: TokenParams },
    responses: socketAnswer,
  }),
  async (c) => {
    const { id, token, caseId, expiresAt, withEarlier } = await liveShare(
      c.env,
      c.req.param("token"),
    );
    const jury = await juryOf(c.env, caseId);
    const viewer = {
      share: id,
      withEarlier: String(withEarlier),
      ...(expiresAt !== null && { until: String(expiresAt) }),
    };
    const response = await forwardSocket(c.req.raw, jury, viewer);
    // A revocation that came during the handshake found no socket to close.
    if (!(await findShare(c.env, token))) await jury.dismissViewers(id);
    return response;
  },
);

sharedCaseRoutes.get("/s/:token", async (c) => {
  const shell = await c.env.ASSETS.fetch(new URL("/", c.req.url));
  const share = await findShare(c.env, c.req.param("token"));
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  if (!share) return new Response(shell.body, { status: 404, headers });
  await limitRate(c.env, share.owner, share.id);
  const { view, title } = await sharedRecord(c.env, share);
  return withPreview(new Response(shell.body, { headers }), title, view);
});
