import { createRoute, OpenAPIHono } from "@hono/zod-openapi";
import { type SSEStreamingApi, streamSSE } from "hono/streaming";
import { z } from "zod";
import { EventList } from "../../core/api/shares.ts";
import type { JuryStub } from "../../jury/addresses.ts";
import { readEvents } from "../../jury/record-stream.ts";
import { callerOf } from "./access.ts";
import { ownCase } from "./own-case.ts";
import { AfterQuery, type AppEnv, IdParams, refusals, WaitQuery } from "./routing.ts";
import { forwardOwnSocket, socketAnswer } from "./sockets.ts";

/** Short enough that no proxy takes a quiet stream for a dead one. */
const HEARTBEAT_SECONDS = 15;

export const eventRoutes = new OpenAPIHono<AppEnv>();

eventRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/cases/{id}/events",
    summary: "Read or follow a case's record",
    request: {
      params: IdParams,
      query: AfterQuery.extend(WaitQuery.shape),
      headers: z.object({ "last-event-id": z.coerce.number().int().min(0).optional() }),
    },
    responses: {
      200: {
        description: "The events after `after`. A stream ends when the case is no longer open",
        content: {
          "application/json": { schema: EventList },
          "text/event-stream": { schema: z.string() },
        },
      },
      204: { description: "A stream that reconnected has had every event of a finished case" },
      ...refusals,
    },
  }),
  async (c) => {
    const jury = await ownCase(c.env, c.var.owner, c.req.param("id"));
    const { after, wait } = c.req.valid("query");
    if (!c.req.header("accept")?.includes("text/event-stream")) {
      return c.json({ events: await readEvents(jury, after, wait) }, 200);
    }
    const lastSeen = c.req.valid("header")["last-event-id"];
    // Anything but 204 makes an EventSource reconnect for ever.
    if (lastSeen !== undefined && (await isOver(jury, lastSeen))) return c.body(null, 204);
    const isSignedIn = async (): Promise<boolean> => (await callerOf(c)) !== undefined;
    return streamSSE(c, (stream) => follow(jury, lastSeen ?? after, stream, isSignedIn));
  },
);

eventRoutes.openapi(
  createRoute({
    method: "get",
    path: "/api/cases/{id}/socket",
    summary: "Follow a case live, with the replies being written",
    request: { params: IdParams },
    responses: socketAnswer,
  }),
  async (c) => {
    const caseId = c.req.param("id");
    return forwardOwnSocket(c, await ownCase(c.env, c.var.owner, caseId), { caseId });
  },
);

async function isOver(jury: JuryStub, lastSeen: number): Promise<boolean> {
  const { status } = await jury.view();
  if (status === "open" || status === "waiting") return false;
  return (await readEvents(jury, lastSeen)).length === 0;
}

async function follow(
  jury: JuryStub,
  after: number,
  stream: SSEStreamingApi,
  isSignedIn: () => Promise<boolean>,
): Promise<void> {
  let lastSeen = after;
  let wasOpen = true;
  while (!stream.aborted) {
    const events = await readEvents(jury, lastSeen, HEARTBEAT_SECONDS);
    if (!(await isSignedIn())) return;
    for (const event of events) {
      await stream.writeSSE({ id: String(event.seq), data: JSON.stringify(event) });
      lastSeen = event.seq;
    }
    if (events.length > 0) continue;
    // The last events can land between these two calls, so the record is read once more.
    const isOpen = (await jury.view()).status === "open";
    if (!isOpen && !wasOpen) return;
    wasOpen = isOpen;
    if (isOpen) await stream.write(": waiting\n\n");
  }
}
