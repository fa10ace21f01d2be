import { createRoute, OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import {
  CasePage,
  CaseSummary,
  HistoryQuery,
  Rename,
  Thread,
  ThreadPage,
} from "../../core/api/history.ts";
import { renameCase } from "../storage/history.ts";
import { findCase, listCases, listThreads, threadOf } from "../storage/history-lists.ts";
import { deleteCase } from "./delete-case.ts";
import { unknownCase } from "./own-case.ts";
import { type AppEnv, IdParams, json, jsonBody, refusals } from "./routing.ts";

export const historyRoutes = new OpenAPIHono<AppEnv>();

historyRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/cases",
    summary: "List or search cases",
    request: { query: HistoryQuery },
    responses: { 200: json(CasePage, "One page, newest first"), ...refusals },
  }),
  async (c) => c.json(await listCases(c.env, c.var.owner, c.req.valid("query")), 200),
);

historyRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/threads",
    summary: "List or search threads",
    request: { query: HistoryQuery },
    responses: { 200: json(ThreadPage, "One page, newest first"), ...refusals },
  }),
  async (c) => c.json(await listThreads(c.env, c.var.owner, c.req.valid("query")), 200),
);

historyRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/cases/{id}/thread",
    summary: "List a case with its ancestors and follow-ups",
    request: { params: IdParams },
    responses: { 200: json(Thread, "Oldest first"), ...refusals },
  }),
  async (c) => {
    const cases = await threadOf(c.env, c.var.owner, c.req.param("id"));
    if (cases.length === 0) throw unknownCase();
    return c.json({ cases }, 200);
  },
);

historyRoutes.openapi(
  createRoute({
    method: "patch",
    path: "/api/cases/{id}",
    summary: "Rename a case",
    request: { params: IdParams, body: jsonBody(Rename) },
    responses: { 200: json(CaseSummary, "Its line in the history"), ...refusals },
  }),
  async (c) => {
    const id = c.req.param("id");
    await renameCase(c.env, c.var.owner, id, c.req.valid("json").title);
    const summary = await findCase(c.env, c.var.owner, id);
    if (!summary) throw unknownCase();
    return c.json(summary, 200);
  },
);

historyRoutes.openapi(
  createRoute({
    method: "delete",
    path: "/api/cases/{id}",
    summary: "Delete a case, or its whole thread, with its files and links",
    request: { params: IdParams, query: z.object({ thread: z.stringbool().default(false) }) },
    responses: { 204: { description: "Deleted" }, ...refusals },
  }),
  async (c) => {
    const { owner } = c.var;
    const id = c.req.param("id");
    const others = c.req.valid("query").thread ? await threadOf(c.env, owner, id) : [];
    // The named case goes last, so that the same request can finish an interrupted deletion.
    for (const other of others) {
      if (other.id !== id) await deleteCase(c.env, owner, other.id);
    }
    await deleteCase(c.env, owner, id);
    return c.body(null, 204);
  },
);
