import { Refusal } from "../core/refusal.ts";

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
