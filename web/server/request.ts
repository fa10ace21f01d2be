import { Refusal } from "../../src/core/refusal.ts";
import { queryClient } from "./query-client.ts";

type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

const TOO_FAST = "That was more at once than this server takes. Give it a few seconds.";

function encode(body: object | undefined): RequestInit {
  if (body === undefined || body instanceof Blob) return { body };
  return { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
}

/** Whatever goes wrong, it throws a Refusal whose message can be shown as it is. */
export async function send(method: Method, path: string, body?: object): Promise<Response> {
  const response = await fetch(path, { method, ...encode(body) }).catch(() => {
    const message =
      "Code Jury cannot be reached. Check that it is running and that you are online.";
    throw new Refusal("unreachable", message, 503);
  });
  if (response.ok) return response;

  const answer = (await response.json().catch(() => ({}))) as {
    error?: { code: string; message: string };
  };
  // The session has ended, so the page gives way to the sign-in form.
  if (response.status === 401) void queryClient.invalidateQueries({ queryKey: ["session"] });
  const {
    code = "failed",
    message = `The server answered with status ${response.status}. Try again.`,
  } = answer.error ?? {};
  // The server's own words for this one are advice to programs.
  throw new Refusal(code, code === "rate_limited" ? TOO_FAST : message, response.status);
}

export async function request<Answer>(
  method: Method,
  path: string,
  body?: object,
): Promise<Answer> {
  const response = await send(method, path, body);
  return (await response.json()) as Answer;
}
