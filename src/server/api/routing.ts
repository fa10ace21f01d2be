import { z } from "zod";
import { ErrorBody } from "../../core/api/error.ts";
import type { Caller } from "../access/caller.ts";
import type { Env } from "../env.ts";

/** What a route behind the access check can read: `c.env`, `c.var.owner` and `c.var.caller`. */
export interface AppEnv {
  Bindings: Env;
  Variables: { owner: string; caller: Caller };
}

interface JsonContent<Schema> {
  description: string;
  content: { "application/json": { schema: Schema } };
}

/** A JSON answer, for a route's `responses`. */
export function json<Schema extends z.ZodType>(
  schema: Schema,
  description: string,
): JsonContent<Schema> {
  return { description, content: { "application/json": { schema } } };
}

/** A required JSON body, for a route's `request`. */
export function jsonBody<Schema extends z.ZodType>(
  schema: Schema,
): JsonContent<Schema> & { required: true } {
  return { ...json(schema, "JSON"), required: true };
}

/** Any route can throw a `Refusal`, which the app turns into this answer. */
export const refusals = { "4XX": json(ErrorBody, "The cause and the remedy") };

export const IdParams = z.object({ id: z.string() });

const MOST_WAIT_SECONDS = 600;

/** How long a GET may be held. A longer wait is cut short, not refused. */
export const WaitQuery = z.object({
  wait: z.coerce
    .number()
    .min(0)
    .default(0)
    .transform((seconds) => Math.min(seconds, MOST_WAIT_SECONDS)),
});

export const AfterQuery = z.object({ after: z.coerce.number().int().min(0).default(0) });
