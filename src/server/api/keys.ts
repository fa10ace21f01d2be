import { createRoute, OpenAPIHono } from "@hono/zod-openapi";
import { accountOf } from "../access/account.ts";
import { AllQuery, KeyList, KeyRequest, NewKey, Scope } from "../../core/api/access.ts";
import { revokedWith } from "../../core/api/revoked-with.ts";
import { Refusal } from "../../core/refusal.ts";
import type { Env } from "../env.ts";
import { newId, newKey } from "../../ids.ts";
import type { Caller } from "../access/caller.ts";
import { audit, keyMakers } from "../storage/audit-log.ts";
import { keyById, listKeys, revokeKey, saveKey } from "../storage/keys.ts";
import { addOwner, claimOwner } from "../storage/new-owner.ts";
import { demandScope, whose } from "./access.ts";
import { type AppEnv, IdParams, json, jsonBody, refusals } from "./routing.ts";

const MOST_KEYS = 100;

function demandOperator({ owner, scopes }: Caller): void {
  if (scopes.includes("operate")) return;
  const message = `A key is for a new person unless you name its owner, and a key for anyone but you needs the scope "operate". For another key of your own, use \`jury keys add NAME --mine\`, or send "owner": "${owner}". To add a person, ask the operator.`;
  throw new Refusal("missing_scope", message, 403);
}

/** A revoked key's place is taken by its own maker, so that revoking it cuts no line of descent. */
async function keysWithMakers(env: Env, owner: string | null): Promise<KeyList["keys"]> {
  const [keys, makers] = await Promise.all([listKeys(env, owner), keyMakers(env, owner)]);
  const working = new Set(keys.map(({ id }) => id));
  const makerOf = (id: string): string | null => {
    const maker = makers.get(id) ?? null;
    return maker === null || working.has(maker) ? maker : (makerOf(maker) ?? maker);
  };
  return keys.map((key) => ({ ...key, madeWith: makerOf(key.id) }));
}

export const keyRoutes = new OpenAPIHono<AppEnv>();

keyRoutes.openapi(
  createRoute({
    method: "post",
    path: "/api/keys",
    summary: "Make a key for a new person, or for the owner that you name",
    request: { body: jsonBody(KeyRequest) },
    responses: { 201: json(NewKey, "The key, which is not shown again"), ...refusals },
  }),
  async (c) => {
    const { caller } = c.var;
    const { name, owner: named, scopes, expiresInSeconds } = c.req.valid("json");
    if (named !== caller.owner) demandOperator(caller);
    for (const scope of scopes) demandScope(caller, scope);
    const isNewOwner = named === undefined || (await claimOwner(c.env, named));
    const owner = named ?? (await addOwner(c.env, name));
    if ((await listKeys(c.env, owner)).length >= MOST_KEYS) {
      throw new Refusal("too_many_keys", `${owner} has ${MOST_KEYS} keys. Revoke one first.`, 409);
    }

    const createdAt = Date.now();
    const maker = caller.keyId === null ? undefined : await keyById(c.env, caller.keyId);
    const wanted = createdAt + Math.ceil((expiresInSeconds ?? Infinity) * 1000);
    // Otherwise a key that expires could renew itself.
    const until = Math.min(wanted, maker?.expiresAt ?? Infinity);
    const summary = {
      id: newId("key"),
      name,
      owner,
      scopes: Scope.options.filter((scope) => scopes.includes(scope)),
      createdAt,
      expiresAt: until === Infinity ? null : until,
      lastUsedAt: null,
    };
    const key = newKey();
    await saveKey(c.env, summary, key);
    await audit(c.env, owner, "key.made", summary.id);
    return c.json({ ...summary, key, isNewOwner }, 201);
  },
);

keyRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/keys",
    summary: "List keys",
    request: { query: AllQuery },
    responses: { 200: json(KeyList, "The keys that work, newest first"), ...refusals },
  }),
  async (c) => {
    return c.json({ keys: await keysWithMakers(c.env, whose(c, c.req.valid("query").all)) }, 200);
  },
);

keyRoutes.openapi(
  createRoute({
    method: "delete",
    path: "/api/keys/{id}",
    summary:
      "Revoke a key and those that it made for its owner, and end their sessions and sockets",
    request: { params: IdParams },
    responses: { 204: { description: "Revoked" }, ...refusals },
  }),
  async (c) => {
    const { caller } = c.var;
    const key = await keyById(c.env, c.req.param("id"));
    if (!key || (key.owner !== caller.owner && !caller.scopes.includes("operate"))) {
      const message = "No such key: it may be revoked already. Look for it in the list of keys.";
      throw new Refusal("key_not_found", message, 404);
    }
    if (key.scopes.includes("operate")) demandScope(caller, "operate");
    const made = revokedWith(key.id, await keysWithMakers(c.env, key.owner), caller.keyId);
    // The key itself goes last, so that a request which is cut short can be sent again.
    for (const { id, owner } of [...made, key]) {
      await revokeKey(c.env, id);
      await audit(c.env, owner, "key.revoked", id);
      await accountOf(c.env, owner).endSockets(id);
    }
    return c.body(null, 204);
  },
);
