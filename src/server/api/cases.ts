import { createRoute, OpenAPIHono } from "@hono/zod-openapi";
import type { Context } from "hono";
import { z } from "zod";
import {
  Action,
  Answer,
  CaseRequest,
  CaseView,
  Correction,
  ReadingView,
} from "../../core/api/cases.ts";
import { readingView } from "../../core/read/message/reading-view.ts";
import { granted, type Refusable } from "../../core/refusal.ts";
import { Masker } from "../../core/secrets/masker.ts";
import { juryOf, type JuryStub } from "../../jury/addresses.ts";
import { buildOpening } from "../../jury/opening.ts";
import { readRequest } from "../../jury/reading.ts";
import { storageCheck } from "../access/storage-quota.ts";
import { readerFor } from "../models/reader.ts";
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

const Filed = z.object({ id: z.string(), url: z.string() });
const filed = { 201: json(Filed, "Its id and its page"), ...refusals };

caseRoutes.openapi(
  createRoute({
    method: "post",
    path: "/api/cases",
    summary: "File a case",
    request: { body: jsonBody(CaseRequest) },
    responses: filed,
  }),
  async (c) => c.json(await fileCase(c, c.req.valid("json")), 201),
);

caseRoutes.openapi(
  createRoute({
    method: "post",
    path: "/api/readings",
    summary: "See how a request is read, and file nothing",
    request: { body: jsonBody(CaseRequest) },
    responses: { 200: json(ReadingView, "Its kind, language, code and tests"), ...refusals },
  }),
  async (c) => {
    const { owner } = c.var;
    const request = c.req.valid("json");
    if (request.parentId !== undefined) await ownCase(c.env, owner, request.parentId);
    const reader = readerFor(c.env, owner, await rosterFor(c.env, owner));
    const how = { reader, storesFiles: false };
    const { opened, context, parent } = await readRequest(c.env, owner, request, how);
    return c.json(readingView(opened, context, parent), 200);
  },
);

caseRoutes.openapi(
  createRoute({
    method: "post",
    path: "/api/cases/{id}/refile",
    summary: "File a case's request again, with its reading corrected, and stop that case",
    request: { params: IdParams, body: jsonBody(Correction) },
    responses: filed,
  }),
  async (c) => {
    const jury = await ownCase(c.env, c.var.owner, c.req.param("id"));
    const request = granted(await jury.request());
    const { tests = [], ...correction } = c.req.valid("json");
    const goal = correction.kind ? undefined : request.goal;
    const all = [...new Set([...(request.tests ?? []), ...tests])];
    const refiled = await fileCase(c, { ...request, goal, ...correction, tests: all });
    // A case that has closed refuses, and needs no stopping.
    await jury.cancel();
    return c.json(refiled, 201);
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
    request: { params: IdParams, body: jsonBody(Answer) },
    responses: theCase,
  }),
  async (c) =>
    c.json(await steer(c, "case.answered", (jury) => jury.answer(c.req.valid("json"))), 200),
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

async function fileCase(c: Context<AppEnv>, request: CaseRequest): Promise<z.infer<typeof Filed>> {
  const { owner } = c.var;
  checkEnvironment(c.env, request);
  if (request.parentId !== undefined) await ownCase(c.env, owner, request.parentId);
  const checkRoom = await storageCheck(c.env, owner);
  checkRoom(Number(c.req.header("content-length") ?? 0));
  const id = newId("case");
  const filedAt = Date.now();
  await withinCaseQuota(c, id, async () => {
    const roster = await rosterFor(c.env, owner);
    const reader = readerFor(c.env, owner, roster);
    const opening = await buildOpening(c.env, owner, id, request, roster, reader);
    await (await juryOf(c.env, id)).open(owner, opening, request);
    const message = new Masker(opening.secrets ?? [], opening.intake.files).text(opening.message);
    await noteOpening(c.env, owner, { ...opening, message }, filedAt);
  });
  c.executionCtx.waitUntil(audit(c.env, owner, "case.filed", id));
  return { id, url: new URL(`/cases/${id}`, c.req.url).href };
}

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
