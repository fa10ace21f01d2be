import { createRoute, OpenAPIHono } from "@hono/zod-openapi";
import type { Context } from "hono";
import { z } from "zod";
import { CaseRepository } from "../../core/api/projects.ts";
import { type CaseState } from "../../core/case/state.ts";
import { foldEvents } from "../../core/case/fold.ts";
import { broughtFiles } from "../../core/case/thread.ts";
import { keptTestsFile } from "../../core/present/kept-tests.ts";
import { changedPaths } from "../../core/patch/change.ts";
import { deliveredPatch, pathInFolder } from "../../core/patch/delivered-patch.ts";
import type { Change, KnownFiles } from "../../core/record/files.ts";
import { Refusal } from "../../core/refusal.ts";
import { readEvents, readRealState } from "../../jury/record-stream.ts";
import { zipOf } from "../../projects/delivery.ts";
import { mirrorCase } from "../../projects/mirror.ts";
import { ownCase } from "./own-case.ts";
import { type AppEnv, IdParams, json, refusals } from "./routing.ts";

export const downloadRoutes = new OpenAPIHono<AppEnv>();

async function stateOf(c: Context<AppEnv>, id: string): Promise<CaseState> {
  return readRealState(await ownCase(c.env, c.var.owner, id));
}

const SinceQuery = z.object({
  /** For a follow-up: `parent` gives only its own change, for files that have the earlier verdict. */
  since: z.enum(["start", "parent"]).default("start"),
});

/** The verdict's change, and the files that it is a change to. */
function deliveryOf(state: CaseState, { since }: z.infer<typeof SinceQuery>): [KnownFiles, Change] {
  const { verdict, status } = state;
  if (verdict?.sinceStart && since === "start") return [broughtFiles(state), verdict.sinceStart];
  if (verdict && changedPaths(verdict).length > 0) return [state, verdict];
  const message =
    status === "open"
      ? "The jury has not finished. Wait for its verdict, then download again."
      : "This case ended without code, so there is nothing to download.";
  throw new Refusal("nothing_to_download", message, 409);
}

function attachment(body: Uint8Array | string, name: string, type: string): Response {
  const headers = { "content-type": type, "content-disposition": `attachment; filename="${name}"` };
  return new Response(body, { headers });
}

downloadRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/cases/{id}/patch",
    summary: "Download the verdict as a patch for `git apply`",
    request: { params: IdParams, query: SinceQuery },
    responses: { 200: { description: "The patch" }, ...refusals },
  }),
  async (c) => {
    const state = await stateOf(c, c.req.param("id"));
    const patch = deliveredPatch(state.opening, ...deliveryOf(state, c.req.valid("query")));
    return attachment(patch, `${state.opening.id}.patch`, "text/x-diff; charset=utf-8");
  },
);

downloadRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/cases/{id}/files.zip",
    summary: "Download the files that the verdict wrote or changed",
    request: { params: IdParams, query: SinceQuery },
    responses: {
      200: {
        description: "A zip, in the files' own encodings and modes, with a list of any to delete",
      },
      ...refusals,
    },
  }),
  async (c) => {
    const state = await stateOf(c, c.req.param("id"));
    const [before, change] = deliveryOf(state, c.req.valid("query"));
    const zip = zipOf(change, before, pathInFolder(state.opening.project));
    return attachment(zip, `${state.opening.id}.zip`, "application/zip");
  },
);

downloadRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/cases/{id}/tests",
    summary:
      "Download the tests that a review offers, as a patch; or yours and the upheld ones, as a file",
    request: { params: IdParams },
    responses: { 200: { description: "The file" }, ...refusals },
  }),
  async (c) => {
    const state = await stateOf(c, c.req.param("id"));
    const offered = state.verdict?.offeredTests?.patch;
    if (offered) return attachment(offered, "tests.patch", "text/x-diff; charset=utf-8");
    const file = keptTestsFile(state);
    const message =
      "This case has no tests to export. Those are the ones that a review offers, or else yours and the upheld ones in Python, JavaScript or TypeScript that run without your project's own tests.";
    if (!file) throw new Refusal("nothing_to_download", message, 409);
    const name = file.path.replace(/^.*\//, "").replace(/[^\w.-]/g, "_");
    return attachment(file.source, name, "text/plain; charset=utf-8");
  },
);

downloadRoutes.openapi(
  createRoute({
    method: "post",
    path: "/api/cases/{id}/repository",
    summary: "Bring the case's git repository up to date, and get a URL to clone",
    request: { params: IdParams },
    responses: { 200: json(CaseRepository, "The repository"), ...refusals },
  }),
  async (c) => {
    const jury = await ownCase(c.env, c.var.owner, c.req.param("id"));
    const masked = foldEvents(await readEvents(jury));
    const { secrets } = await readRealState(jury);
    const repository = await mirrorCase(c.env, c.var.owner, masked, secrets);
    if (repository) return c.json(repository, 200);
    const message =
      "This server keeps no git repositories. Download the patch or the files instead.";
    throw new Refusal("no_artifacts", message, 501);
  },
);
