import { createRoute, OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import { storageCheck } from "../access/storage-quota.ts";
import { exportCases } from "../archive/export.ts";
import { importCases } from "../archive/import.ts";
import { Imported } from "../../core/api/archive.ts";
import { casesToExport } from "../storage/archived.ts";
import { audit } from "../storage/audit-log.ts";
import { unknownCase } from "./own-case.ts";
import { type AppEnv, json, refusals } from "./routing.ts";

export const archiveRoutes = new OpenAPIHono<AppEnv>();

const ARCHIVE = { "application/gzip": { schema: { type: "string", format: "binary" } } } as const;

archiveRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/export",
    summary: "Download every case, or the threads of those named, with their projects",
    request: { query: z.object({ case: z.union([z.string(), z.array(z.string())]).optional() }) },
    responses: { 200: { description: "The archive", content: ARCHIVE }, ...refusals },
  }),
  async (c) => {
    const { owner } = c.var;
    const named = [c.req.valid("query").case ?? []].flat();
    const cases = await casesToExport(c.env, owner, named);
    if (!named.every((id) => cases.some((listed) => listed.id === id))) throw unknownCase();
    await audit(c.env, owner, "cases.exported", named.join(" ") || "all");
    const name = `code-jury-${new Date().toISOString().slice(0, 10)}.tar.gz`;
    return c.body(exportCases(c.env, owner, cases), 200, {
      "content-type": "application/gzip",
      "content-disposition": `attachment; filename="${name}"`,
    });
  },
);

// Described apart from its handler, since a validator would read the whole body into memory.
archiveRoutes.openAPIRegistry.registerPath({
  method: "post",
  path: "/api/import",
  summary: "Add the cases of an archive, and run nothing",
  request: { body: { content: ARCHIVE } },
  responses: {
    200: json(Imported, "Where each case is now"),
    207: json(Imported, "The same, but the cases in `failed` are damaged and were not added"),
    ...refusals,
  },
});

archiveRoutes.post("/api/import", async (c) => {
  const body = (c.req.raw.body ?? new Blob([]).stream()) as ReadableStream<Uint8Array>;
  const imported = await importCases(
    c.env,
    c.var.owner,
    body,
    await storageCheck(c.env, c.var.owner),
  );
  const added = imported.cases.filter((each) => each.added);
  await audit(c.env, c.var.owner, "cases.imported", `${added.length} cases`);
  return c.json(imported, imported.failed.length > 0 ? 207 : 200);
});
