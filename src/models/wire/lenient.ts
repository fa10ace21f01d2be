import { z } from "zod";
import { eventsFromLines, requestJson, singleEvent } from "./events.ts";

const OPTIONAL_FIELDS = ["stream_options", "seed", "temperature", "tool_choice"];

const Choice = z.looseObject({
  message: z.unknown().optional(),
  finish_reason: z.string().nullish(),
});
const Tokens = z.number().catch(0);
const Usage = z.looseObject({
  prompt_tokens: Tokens,
  completion_tokens: Tokens,
  total_tokens: Tokens,
});
const Completion = z.looseObject({ choices: z.array(Choice).nullish(), usage: Usage.nullish() });

/**
 * For servers that are only roughly like OpenAI's: they refuse an optional field, answer whole when
 * asked to stream, give an error with status 200, or end with `[DONE]` and no finish reason.
 */
export function lenient(send: typeof fetch): typeof fetch {
  return async (given, init) => {
    const url = new URL(new Request(given).url);
    let body: Record<string, unknown> | undefined = z.looseObject({}).parse(requestJson(init));
    for (;;) {
      const sent = await send(url.href, { ...init, body: JSON.stringify(body) });
      const response = sent.ok ? await asStream(sent) : sent;
      // LM Studio and vLLM show an address without the /v1 under which they serve.
      const isUnserved = response.status === 404 && !/model/i.test(await response.clone().text());
      if (isUnserved && url.pathname === "/chat/completions") {
        url.pathname = `/v1${url.pathname}`;
        continue;
      }
      if (response.status !== 400 && response.status !== 422) return response;
      const complaint = await response.text();
      body = without(body, complaint);
      if (!body) return new Response(complaint, response);
    }
  };
}

/** The request without what the server complained of, or undefined if it named nothing optional. */
function without(
  body: Record<string, unknown>,
  complaint: string,
): Record<string, unknown> | undefined {
  if ("max_tokens" in body && complaint.includes("max_completion_tokens")) {
    const { max_tokens, ...rest } = body;
    return { ...rest, max_completion_tokens: max_tokens };
  }
  const refused = OPTIONAL_FIELDS.filter((field) => field in body && complaint.includes(field));
  if (refused.length === 0) return undefined;
  return Object.fromEntries(Object.entries(body).filter(([field]) => !refused.includes(field)));
}

async function asStream(response: Response): Promise<Response> {
  if (response.headers.get("content-type")?.includes("application/json")) {
    const whole = Completion.parse(await response.json());
    if (!whole.choices) {
      const said = JSON.stringify(whole.error ?? "The answer is not a chat completion.");
      const error =
        typeof whole.error === "object" ? whole.error : { message: JSON.parse(said) as unknown };
      return Response.json({ error }, { status: /unexpected endpoint/i.test(said) ? 404 : 400 });
    }
    const choices = whole.choices.map(({ message, finish_reason }) => ({
      delta: message,
      finish_reason: finish_reason ?? "stop",
    }));
    return singleEvent({ ...whole, choices });
  }
  let finished = false;
  return eventsFromLines(response, (line) => {
    if (!line.startsWith("data:")) return [];
    const data = line.slice("data:".length).trim();
    if (data === "") return [];
    if (data === "[DONE]")
      return finished ? [] : [{ choices: [{ delta: {}, finish_reason: "stop" }] }];
    const chunk = Completion.parse(JSON.parse(data));
    finished ||= Boolean(chunk.choices?.[0]?.finish_reason);
    return [chunk.error ? { error: chunk.error } : { ...chunk, choices: chunk.choices ?? [] }];
  });
}
