import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import { routePath } from "hono/route";
import type { z } from "zod";
import { LimitRefusal } from "../access/limits.ts";
import type { ErrorBody } from "../../core/api/error.ts";
import { invalidRequest } from "../../core/api/invalid-request.ts";
import { Refusal } from "../../core/refusal.ts";
import type { Env } from "../env.ts";
import { logFailure } from "../../log.ts";
import { fullDisk } from "../storage/full-disk.ts";
import { BadSetting } from "../../config/variables.ts";

export async function answerError(error: Error, c: Context): Promise<Response> {
  const { code, message, status } = await asRefusal(error, c);
  const headers = new Headers();
  if (error instanceof LimitRefusal) headers.set("Retry-After", String(error.retryAfterSeconds));
  if (status === 401) headers.set("WWW-Authenticate", "Bearer");
  return Response.json({ error: { code, message } } satisfies ErrorBody, { status, headers });
}

async function asRefusal(error: Error, c: Context): Promise<Refusal> {
  if (error instanceof Refusal) return error;
  if (error instanceof BadSetting) return new Refusal("bad_setting", error.message, 500);
  if (error instanceof HTTPException && error.message.startsWith("Malformed JSON")) {
    return new Refusal(
      "malformed_json",
      "The body is not valid JSON. Send one JSON object, with quotes and line breaks in its strings escaped.",
    );
  }
  if (error instanceof HTTPException && error.status < 500) {
    return new Refusal("invalid_request", error.message, error.status);
  }
  // The route's pattern and not the path, which may hold a share token.
  const caseId = /case_\w+/.exec(c.req.path)?.[0];
  logFailure(`answering ${c.req.method} ${routePath(c)}`, error, { caseId });
  const full = await fullDisk(c.env as Env, error, c.req.raw);
  if (full) return full;
  return new Refusal(
    "internal_error",
    "The server failed. Try again; if it recurs, the server's log names the cause.",
    500,
  );
}

/** The hook for every route's validation. */
export function refuseInvalid(result: { success: boolean; error?: z.ZodError }): undefined {
  if (result.error) throw invalidRequest(result.error);
}
