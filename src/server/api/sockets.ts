import type { Context } from "hono";
import { Refusal } from "../../core/refusal.ts";
import { accountOf } from "../access/account.ts";
import { callerOf } from "./access.ts";
import type { AppEnv } from "./routing.ts";

export const socketAnswer = { 101: { description: "A WebSocket" } };

/**
 * Passes an upgrade to an agent as a new request. The SDK acts on a path, a query and headers,
 * so none of the client's goes with it.
 */
export function forwardSocket(
  request: Request,
  agent: Pick<Fetcher, "fetch">,
  query: Record<string, string> = {},
): Promise<Response> {
  if (request.headers.get("upgrade")?.toLowerCase() !== "websocket") {
    const message = "This address is a WebSocket. Connect to it with a WebSocket client.";
    throw new Refusal("upgrade_required", message, 426);
  }
  const url = new URL("https://agent/");
  url.search = new URLSearchParams(query).toString();
  return agent.fetch(new Request(url, { headers: { Upgrade: "websocket" } }));
}

/** An owner's socket, which closes when its key is revoked, or its session ends or expires. */
export async function forwardOwnSocket(
  c: Context<AppEnv>,
  agent: Pick<Fetcher, "fetch">,
  { caseId = "", ...query }: { caseId?: string; task?: string },
): Promise<Response> {
  const { owner, via, pass, keyId, until } = c.var.caller;
  if (via === "loopback") return forwardSocket(c.req.raw, agent, query);
  const response = await forwardSocket(c.req.raw, agent, { ...query, share: pass });
  const account = accountOf(c.env, owner);
  await account.watch({ owner, pass, keyId, caseId, until });
  // A revocation that came during the handshake found no socket to close.
  if (!(await callerOf(c))) await account.endSockets(pass);
  return response;
}
