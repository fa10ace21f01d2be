import { zodToOpenAPIRegistry } from "@asteasolutions/zod-to-openapi";
import type { OpenAPIHono } from "@hono/zod-openapi";
import type { Handler } from "hono";
import { z } from "zod";
import manifest from "../../../../package.json" with { type: "json" };
import type { JsonSchema } from "../../../core/json-schema.ts";
import type { AppEnv } from "../routing.ts";
import { describeFields, wordsFor } from "./describe.ts";
import { exampleOf } from "./example.ts";

const SCHEMA_MODULES = import.meta.glob<Record<string, unknown>>(
  "../../../core/{api,record}/*.ts",
  {
    eager: true,
  },
);
const METHODS = ["get", "post", "put", "patch", "delete"] as const;

/** Each is then written once, under its export's name. `.openapi(name)` would name only a copy. */
function nameSchemas(): void {
  for (const [refId, schema] of Object.values(SCHEMA_MODULES).flatMap(Object.entries<unknown>)) {
    const isShape = schema instanceof z.ZodObject || schema instanceof z.ZodUnion;
    if (isShape) zodToOpenAPIRegistry.add(schema, { _internal: { refId } });
  }
}

/** `/api/cases/{id}/answer` gives "cases" and "answer". */
function wordsOf(path: string): string[] {
  return path.replace(/^\/api/, "").match(/[a-z]+/gi) ?? [];
}

interface Payload {
  content?: Record<string, { schema?: JsonSchema; example?: unknown }>;
}

interface Operation {
  parameters?: { name: string; description?: string }[];
  requestBody?: Payload;
  responses?: Record<string, Payload>;
}

function explain(
  { parameters = [], requestBody, responses = {} }: Operation,
  named: Record<string, JsonSchema>,
): void {
  for (const parameter of parameters)
    parameter.description ??= wordsFor("parameter", parameter.name);
  for (const payload of [requestBody, ...Object.values(responses)]) {
    const media = payload?.content?.["application/json"];
    if (!media?.schema) continue;
    describeFields(media.schema, "");
    media.example = exampleOf(media.schema, named);
  }
}

/** The OpenAPI document, from the schemas that validate the app's requests. */
export function serveOpenApi(app: OpenAPIHono<AppEnv>): Handler<AppEnv> {
  return (c) => {
    nameSchemas();
    const document = app.getOpenAPI31Document({
      openapi: "3.1.0",
      info: {
        title: "Code Jury",
        version: manifest.version,
        description: `${manifest.description} Times are in milliseconds since 1970.`,
      },
      servers: [{ url: "/" }],
      // A laptop needs no key.
      security: [{ key: [] }, {}],
    });
    const named = (document.components?.schemas ?? {}) as Record<string, JsonSchema>;
    for (const [name, schema] of Object.entries(named)) describeFields(schema, name);
    for (const [path, item] of Object.entries(document.paths ?? {})) {
      const words = wordsOf(path).map((word) => word.charAt(0).toUpperCase() + word.slice(1));
      for (const method of METHODS) {
        const operation = item[method];
        if (!operation) continue;
        explain(operation as Operation, named);
        operation.operationId ??= method + words.join("");
        operation.tags ??= [path.startsWith("/api/") ? (words[0] ?? "") : "Pages"];
      }
    }
    const securitySchemes = { key: { type: "http", scheme: "bearer" } };
    return c.json({ ...document, components: { ...document.components, securitySchemes } });
  };
}
