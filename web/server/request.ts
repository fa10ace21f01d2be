import { Refusal } from "../../src/core/refusal.ts";
import { queryClient } from "./query-client.ts";

type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

let ownerHeader: Record<string, string> = {};

/** From now on the server refuses this page's requests if the cookie has become anyone else's. */
export function actOnlyAs(owner: string): void {
  ownerHeader = { "x-jury-owner": owner };
}

function encode(body: object | undefined): RequestInit {
  if (body === undefined || body instanceof Blob) return { body, headers: ownerHeader };
  const headers = { ...ownerHeader, "content-type": "application/json" };
  return { body: JSON.stringify(body), headers };
}

/** Whatever goes wrong, it throws a Refusal whose message can be shown as it is. */
export async function send(method: Method, path: string, body?: object): Promise<Response> {
  const response = await fetch(path, { method, redirect: "manual", ...encode(body) }).catch(() => {
    const message =
      "Code Jury cannot be reached. Check that it is running and that you are online.";
    throw new Refusal("unreachable", message, 503);
  });
  if (response.ok) return response;

  const answer = (await response.json().catch(() => ({}))) as {
    error?: { code: string; message: string };
  };
  // Cloudflare Access answers with a redirect once its own session has ended.
  const status = response.type === "opaqueredirect" ? 401 : response.status;
  if (status === 401 && path !== "/api/session")
    void queryClient.invalidateQueries({ queryKey: ["session"] });
  if (status === 413 && !answer.error) {
    const message = "A proxy before the server refuses so much at once. Send less.";
    throw new Refusal("body_too_large", message, status);
  }
  const { code = "failed", message = `The server answered with status ${status}. Try again.` } =
    answer.error ?? {};
  throw new Refusal(code, message, status);
}

export async function request<Answer>(
  method: Method,
  path: string,
  body?: object,
): Promise<Answer> {
  const response = await send(method, path, body);
  return (await response.json()) as Answer;
}
