import { createRoute, OpenAPIHono } from "@hono/zod-openapi";
import type { Context } from "hono";
import { isLaptop } from "../../config/mode.ts";
import { Share, ShareList, ShareRequest } from "../../core/api/shares.ts";
import { juryOf } from "../../jury/addresses.ts";
import { audit } from "../storage/audit-log.ts";
import {
  deleteShare,
  findShare,
  listShares,
  type StoredShare,
  saveShare,
} from "../storage/shares.ts";
import { newId, newToken } from "../../ids.ts";
import { ownCase } from "./own-case.ts";
import { type AppEnv, IdParams, json, jsonBody, refusals } from "./routing.ts";
import { TokenParams, unknownShare } from "./shared-case.ts";

/** What an owner does with links. What a viewer can do is in shared-case.ts. */
export const shareRoutes = new OpenAPIHono<AppEnv>();

const theLinks = { 200: json(ShareList, "The links that work, newest first"), ...refusals };

shareRoutes.openapi(
  createRoute({
    method: "post",
    path: "/api/cases/{id}/shares",
    summary: "Make a read-only link to a case",
    request: { params: IdParams, body: { ...jsonBody(ShareRequest), required: false } },
    responses: { 201: json(Share, "The link"), ...refusals },
  }),
  async (c) => {
    const { owner } = c.var;
    const caseId = c.req.param("id");
    await ownCase(c.env, owner, caseId);
    const { expiresInSeconds, withEarlier = false } = c.req.valid("json");
    const createdAt = Date.now();
    const share = await saveShare(c.env, {
      id: newId("share"),
      token: newToken(),
      owner,
      caseId,
      withEarlier,
      createdAt,
      expiresAt: expiresInSeconds ? createdAt + Math.ceil(expiresInSeconds * 1000) : null,
    });
    await audit(c.env, owner, "share.made", `${caseId} ${share.id}`);
    return c.json(shown(c, share), 201);
  },
);

shareRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/cases/{id}/shares",
    summary: "List a case's links",
    request: { params: IdParams },
    responses: theLinks,
  }),
  async (c) => {
    const caseId = c.req.param("id");
    await ownCase(c.env, c.var.owner, caseId);
    const shares = await listShares(c.env, c.var.owner, caseId);
    return c.json({ shares: shares.map((share) => shown(c, share)) }, 200);
  },
);

shareRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/shares",
    summary: "List all links",
    responses: theLinks,
  }),
  async (c) => {
    const shares = await listShares(c.env, c.var.owner);
    return c.json({ shares: shares.map((share) => shown(c, share)) }, 200);
  },
);

shareRoutes.openapi(
  createRoute({
    method: "delete",
    path: "/api/shares/{token}",
    summary: "Revoke a link, and close its open sockets",
    request: { params: TokenParams },
    responses: { 204: { description: "Revoked" }, ...refusals },
  }),
  async (c) => {
    const share = await findShare(c.env, c.req.param("token"));
    if (share?.owner !== c.var.owner) throw unknownShare();
    await deleteShare(c.env, share.id);
    await (await juryOf(c.env, share.caseId)).dismissViewers(share.id);
    await audit(c.env, share.owner, "share.revoked", `${share.caseId} ${share.id}`);
    return c.body(null, 204);
  },
);

function shown(c: Context<AppEnv>, share: StoredShare): Share {
  const url = new URL(`/s/${share.token}`, c.req.url).href;
  return Share.parse({ ...share, url, localOnly: isLaptop(c.env) });
}
