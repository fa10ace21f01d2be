import type { OpenAPIHono } from "@hono/zod-openapi";
import type { Handler } from "hono";
import { z } from "zod";
import manifest from "../../package.json" with { type: "json" };
import type { AppEnv } from "./routing.ts";

const SCHEMA_MODULES = import.meta.glob<Record<string, unknown>>("../core/{api,record}/*.ts");
const METHODS = ["get", "post", "put", "patch", "delete"] as const;

/** A schema that has a name is written once, and referred to. Its name is its export's. */
async function nameSchemas(): Promise<void> {
  for (const load of Object.values(SCHEMA_MODULES)) {
    for (const [id, schema] of Object.entries(await load())) {
      const isShape = schema instanceof z.ZodObject || schema instanceof z.ZodUnion;
      if (isShape && !z.globalRegistry.has(schema)) z.globalRegistry.add(schema, { id });
    }
  }
}

/** `/api/cases/{id}/answer` gives "cases" and "answer". */
function wordsOf(path: string): string[] {
  return path.replace(/^\/api/, "").match(/[a-z]+/gi) ?? [];
}

/** The OpenAPI document, from the schemas that validate the app's requests. */
export function serveOpenApi(app: OpenAPIHono<AppEnv>): Handler<AppEnv> {
  return async (c) => {
    await nameSchemas();
    const document = app.getOpenAPI31Document({
      openapi: "3.1.0",
      info: { title: "Code Jury", version: manifest.version, description: manifest.description },
      servers: [{ url: "/" }],
      // A laptop needs no key.
      security: [{ key: [] }, {}],
    });
    for (const [path, item] of Object.entries(document.paths ?? {})) {
      const words = wordsOf(path).map((word) => word.charAt(0).toUpperCase() + word.slice(1));
      for (const method of METHODS) {
        const operation = item[method];
        if (!operation) continue;
        operation.operationId ??= method + words.join("");
        operation.tags ??= [path.startsWith("/api/") ? (words[0] ?? "") : "Pages"];
      }
    }
    const securitySchemes = { key: { type: "http", scheme: "bearer" } };
    return c.json({ ...document, components: { ...document.components, securitySchemes } });
  };
}
