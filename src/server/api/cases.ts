import { createRoute, OpenAPIHono } from "@hono/zod-openapi";
import type { Context } from "hono";
import { z } from "zod";
import { Action, CaseRequest, CaseView } from "../../core/api/cases.ts";
import { granted, type Refusable } from "../../core/refusal.ts";
import { Masker } from "../../core/secrets/masker.ts";
import { juryOf, type JuryStub } from "../../jury/addresses.ts";
import { buildOpening } from "../../jury/opening.ts";
import { audit } from "../storage/audit-log.ts";
import { noteOpening } from "../storage/history.ts";
import { newId } from "../../ids.ts";
import { rosterFor } from "../storage/settings.ts";
import { checkEnvironment } from "./environment.ts";
import { withinCaseQuota } from "./limits.ts";
import { ownCase } from "./own-case.ts";
import { type AppEnv, IdParams, json, jsonBody, refusals, WaitQuery } from "./routing.ts";

export const caseRoutes = new OpenAPIHono<AppEnv>();

const theCase = { 200: json(CaseView, "The case"), ...refusals };

caseRoutes.openapi(
  createRoute({
    method: "post",
    path: "/api/cases",
    summary: "File a case",
    request: { body: jsonBody(CaseRequest) },
    responses: {
      201: json(z.object({ id: z.string(), url: z.string() }), "Its id and its page"),
      ...refusals,
    },
  }),
  async (c) => {
    const { owner } = c.var;
    const request = c.req.valid("json");
    checkEnvironment(c.env, request);
    if (request.parentId !== undefined) await ownCase(c.env, owner, request.parentId);
    const id = newId("case");
    const filedAt = Date.now();
    await withinCaseQuota(c, id, async () => {
      const roster = await rosterFor(c.env, owner);
      const opening = await buildOpening(c.env, owner, id, request, roster);
      await (await juryOf(c.env, id)).open(owner, opening);
      const message = new Masker(opening.secrets ?? [], opening.intake.files).text(opening.message);
      await noteOpening(c.env, owner, { ...opening, message }, filedAt);
    });
    c.executionCtx.waitUntil(audit(c.env, owner, "case.filed", id));
    return c.json({ id, url: new URL(`/cases/${id}`, c.req.url).href }, 201);
  },
);

caseRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/cases/{id}",
    summary: "Read a case, or wait while it is open",
    request: { params: IdParams, query: WaitQuery },
    responses: theCase,
  }),
  async (c) => {
    const jury = await ownCase(c.env, c.var.owner, c.req.param("id"));
    return c.json(await jury.view(c.req.valid("query").wait), 200);
  },
);

caseRoutes.openapi(
  createRoute({
    method: "post",
    path: "/api/cases/{id}/answer",
    summary: "Answer a hung jury's question",
    request: { params: IdParams, body: jsonBody(z.object({ choice: z.number().int().min(0) })) },
    responses: theCase,
  }),
  async (c) => {
    const { choice } = c.req.valid("json");
    return c.json(await steer(c, "case.answered", (jury) => jury.answer(choice)), 200);
  },
);

caseRoutes.openapi(
  createRoute({
    method: "post",
    path: "/api/cases/{id}/actions",
    summary: "Speak to the jury, change its tests, or enter a proposal",
    request: { params: IdParams, body: jsonBody(Action) },
    responses: theCase,
  }),
  async (c) => c.json(await steer(c, "case.steered", (jury) => jury.act(c.req.valid("json"))), 200),
);

caseRoutes.openapi(
  createRoute({
    method: "post",
    path: "/api/cases/{id}/cancel",
    summary: "Stop a case",
    request: { params: IdParams },
    responses: theCase,
  }),
  async (c) => {
    const jury = await ownCase(c.env, c.var.owner, c.req.param("id"));
    const view = granted(await jury.cancel());
    await audit(c.env, c.var.owner, "case.stopped", view.id);
    return c.json(view, 200);
  },
);

caseRoutes.openapi(
  createRoute({
    method: "post",
    path: "/api/cases/{id}/resume",
    summary: "Resume a case after a mistrial or a stop",
    request: { params: IdParams },
    responses: theCase,
  }),
  async (c) => c.json(await steer(c, "case.resumed", (jury) => jury.resume()), 200),
);

/** Whatever can set a case going again counts against the limits, as filing one does. */
async function steer(
  c: Context<AppEnv>,
  action: `case.${string}`,
  ask: (jury: JuryStub) => Promise<Refusable<CaseView>>,
): Promise<CaseView> {
  const id = c.req.param("id") ?? "";
  const jury = await ownCase(c.env, c.var.owner, id);
  const view = granted(await withinCaseQuota(c, id, async () => ask(jury)));
  c.executionCtx.waitUntil(audit(c.env, c.var.owner, action, id));
  return view;
}
