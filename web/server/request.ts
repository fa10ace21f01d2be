import { Refusal } from "../../src/core/refusal.ts";

type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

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
  throw new Refusal(
    answer.error?.code ?? "failed",
    answer.error?.message ?? `The server answered with status ${response.status}. Try again.`,
    response.status,
  );
}

export async function request<Answer>(
  method: Method,
  path: string,
  body?: object,
): Promise<Answer> {
  const response = await send(method, path, body);
  return (await response.json()) as Answer;
}

/** Asking again will not help. */
export function isFinal(error: unknown): boolean {
  return error instanceof Refusal && error.status < 500 && error.status !== 429;
}
