import { createRoute, OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import { mayReach } from "../../config/allow-list.ts";
import { isLaptop } from "../../config/mode.ts";
import { PROJECT_LIMITS, ProjectRequest } from "../../core/api/projects.ts";
import { Project } from "../../core/record/files.ts";
import { Refusal } from "../../core/refusal.ts";
import { discardProject } from "../../projects/discard.ts";
import { checkUploadSize } from "../../projects/sources/spool.ts";
import { getProject } from "../../projects/store.ts";
import { saveUpload } from "../../projects/upload.ts";
import { storageCheck } from "../access/storage-quota.ts";
import { audit } from "../storage/audit-log.ts";
import { isProjectUsed } from "../storage/history.ts";
import { type AppEnv, IdParams, json, refusals } from "./routing.ts";

export const projectRoutes = new OpenAPIHono<AppEnv>();

// Described apart from its handler, since a validator would read the whole body into memory.
projectRoutes.openAPIRegistry.registerPath({
  method: "post",
  path: "/api/projects",
  summary: "Store a project from a zip, a tar, a tar.gz, a git URL or files",
  request: {
    query: z.object({
      /** What to call the project. */
      name: z.string().optional(),
      /** Keeps an archive's top folder and its ignored files. */
      exact: z.literal("true").optional(),
      /** The name of the one folder in an archive. Patches will have their paths from inside it. */
      folder: z.string().optional(),
      /** A project's id. The new project is that one with an archive's files laid over it. */
      base: z.string().optional(),
    }),
    body: {
      content: {
        "application/json": { schema: ProjectRequest },
        "application/octet-stream": { schema: { type: "string", format: "binary" } },
      },
    },
  },
  responses: { 201: json(Project, "The project, with what was left out"), ...refusals },
});

projectRoutes.post("/api/projects", async (c) => {
  checkUploadSize(Number(c.req.header("content-length")));
  const baseId = c.req.query("base");
  const project = await saveUpload(c.env, c.var.owner, {
    body: (c.req.raw.body ?? new Blob([]).stream()) as ReadableStream<Uint8Array>,
    name: c.req.query("name"),
    folder: c.req.query("folder"),
    base: baseId === undefined ? undefined : await getProject(c.env, c.var.owner, baseId),
    checkRoom: await storageCheck(c.env, c.var.owner),
    exact: c.req.query("exact") === "true",
    gitBytes: isLaptop(c.env) ? PROJECT_LIMITS.uploadBytes : PROJECT_LIMITS.deployedGitBytes,
    mayFetch: (url) => mayReach(c.env, "JURY_GIT_HOSTS", url),
  });
  await audit(c.env, c.var.owner, "project.stored", project.id);
  return c.json(project, 201);
});

projectRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/projects/{id}",
    summary: "Describe a project",
    request: { params: IdParams },
    responses: { 200: json(Project, "The project"), ...refusals },
  }),
  async (c) => c.json(await getProject(c.env, c.var.owner, c.req.param("id")), 200),
);

projectRoutes.openapi(
  createRoute({
    method: "delete",
    path: "/api/projects/{id}",
    summary: "Delete a project's files. Its cases stay, and can run nothing more",
    request: { params: IdParams, query: z.object({ unused: z.stringbool().default(false) }) },
    responses: { 204: { description: "Deleted" }, ...refusals },
  }),
  async (c) => {
    const { id } = await getProject(c.env, c.var.owner, c.req.param("id"));
    if (c.req.valid("query").unused && (await isProjectUsed(c.env, c.var.owner, id))) {
      const message = "A case uses this project. To delete it anyway, leave out `unused`.";
      throw new Refusal("project_in_use", message, 409);
    }
    await discardProject(c.env, c.var.owner, id);
    await audit(c.env, c.var.owner, "project.deleted", id);
    return c.body(null, 204);
  },
);
