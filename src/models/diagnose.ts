import { z } from "zod";
import { networkRemedy } from "../config/outside.ts";
import type { Fault } from "../core/record/fault.ts";
import type { Target } from "./target.ts";

/** The model sent nothing for too long. */
export class Stall extends Error {}

export interface Diagnosis {
  fault: Fault;
  /** How often this kind of failure is worth another try. */
  retries: number;
  /** The wait that the server asked for. */
  afterMs?: number;
}

/** What the SDK's errors, a stream's error events and the platform's errors have between them. */
const ErrorFacts = z.object({
  message: z.string().catch(""),
  statusCode: z.number().optional().catch(undefined),
  code: z.union([z.string(), z.number()]).optional().catch(undefined),
  responseBody: z.string().catch(""),
  responseHeaders: z.record(z.string(), z.string()).catch({}),
});

const CHOOSE_ANOTHER = "choose another model in Settings or JURY_MODEL";

/** Names a failed call's cause and remedy. Providers disagree on statuses, so their words count too. */
export function diagnose(error: unknown, target: Target): Diagnosis {
  const facts = ErrorFacts.safeParse(error).data ?? ErrorFacts.parse({ message: String(error) });
  const { label, name, whereToSetKey } = target;
  const status = facts.statusCode ?? (typeof facts.code === "number" ? facts.code : 0);
  const words = `${facts.message} ${facts.code ?? ""} ${facts.responseBody}`;
  const said = quoted(facts.message, facts.responseBody, target.key);
  const found = (code: string, message: string, remedy: string, retries = 0): Diagnosis => ({
    fault: { code, message: message + said, remedy },
    retries,
    afterMs: askedWait(facts.responseHeaders, facts.responseBody),
  });

  if (error instanceof Stall) {
    const message = `${label} ${error.message}`;
    const remedy = `Try again, raise JURY_STALL_SECONDS, or ${CHOOSE_ANOTHER}.`;
    return { fault: { code: "model_stalled", message, remedy }, retries: 1 };
  }
  if (AFFORDABLE.test(words)) {
    return found(
      "low_credit",
      `${label} reports that the account's credit does not cover a reply of this length.`,
      `Add credit or raise the key's limit there, or ${CHOOSE_ANOTHER}.`,
    );
  }
  if (SPENDING_CAP.test(words)) {
    return found(
      "out_of_credit",
      `${label} reports that the account's spending cap is reached.`,
      `Raise the cap there, wait until it is reset, or ${CHOOSE_ANOTHER}.`,
    );
  }
  if (status === 402 || /insufficient_quota|credit.balance|daily free allocation/i.test(words)) {
    return found(
      "out_of_credit",
      `${label} reports that the account's credit is used up.`,
      `Add credit there, or ${CHOOSE_ANOTHER}.`,
    );
  }
  if (status === 429 && DAILY_QUOTA.test(words)) {
    return found(
      "daily_quota",
      `${label} reports that today's quota for ${name} is used up.`,
      `Resume tomorrow, move to a higher tier there, or ${CHOOSE_ANOTHER}.`,
    );
  }
  if (status >= 400 && NO_TOOLS.test(words)) {
    return found("tools_refused", `${name} takes no tools.`, `Please ${CHOOSE_ANOTHER}.`);
  }
  if (
    status === 401 ||
    /api.key.{0,20}(not valid|invalid|expired)|invalid.{0,5}api.key/i.test(words)
  ) {
    const message = target.key ? `${label} refused the key.` : `${label} wants a key.`;
    return found("bad_key", message, `Give a valid key ${whereToSetKey}.`);
  }
  if (status === 429 || (status === 0 && /rate.limit/i.test(words))) {
    return found(
      "rate_limited",
      `${label} is limiting the rate of calls to ${name}.`,
      "Wait a minute and resume, use a smaller preset, or spread the seats over several models.",
      5,
    );
  }
  if (status === 413 || TOO_LONG.test(words)) {
    return found(
      "prompt_too_long",
      `The prompt is too long for ${name}.`,
      "Send less code, or choose a model with a larger context window.",
    );
  }
  if (status === 410 || /(model|been|was) (is )?(retired|deprecated|decommissioned)/i.test(words)) {
    return found(
      "retired_model",
      `${label} has retired ${name}.`,
      `Look up its successor, and ${CHOOSE_ANOTHER}.`,
    );
  }
  if (status === 404 || UNKNOWN_MODEL.test(words)) {
    return found("unknown_model", `${label} does not know the model ${name}.`, findModel(target));
  }
  if (status === 403) {
    return found(
      "model_forbidden",
      `${label} does not allow this account to use ${name}.`,
      `Check the key and its permissions, or ${CHOOSE_ANOTHER}.`,
    );
  }
  if (status >= 300 && status < 400) {
    return found(
      "model_redirected",
      `${label} answered with a redirect, which is not followed.`,
      "Give the address that it leads to as the base URL.",
    );
  }
  if (status >= 400 && status < 500 && status !== 408 && status !== 409) {
    return found(
      "model_refused",
      `${label} refused the request.`,
      `Check that ${name} is a chat model, or ${CHOOSE_ANOTHER}.`,
    );
  }
  if (status === 0 && UNREACHABLE.test(words)) {
    const where = target.baseUrl === "" ? "" : ` at ${new URL(target.baseUrl).host}`;
    return found(
      "model_unreachable",
      `${label} could not be reached${where}.`,
      networkRemedy(words) ??
        "Check that it is running, that the address is right and that the network is up.",
      2,
    );
  }
  return found(
    "model_error",
    `${label} failed to give a whole reply.`,
    `Try again later, or ${CHOOSE_ANOTHER}.`,
    2,
  );
}

/** OpenRouter holds back the price of the longest reply that a request allows. */
export const AFFORDABLE = /can only afford (\d+)/i;
const SPENDING_CAP = /spend(ing)?.(limit|cap)|usage.limit.exceeded|API usage limits/i;
/** Google's and OpenRouter's. Groq's daily limits refill by the minute, and say when. */
const DAILY_QUOTA = /"quotaId":\s*"\w*PerDay|free-models-per-day/;
/** As Ollama, vLLM, OpenRouter, llama.cpp and others say it. */
const NO_TOOLS =
  /(not|endpoints found that) support\w* (tool|function.call)|enable-auto-tool-choice|requires --jinja|(tools?|tool use|(tool|function).calling)\W{0,3} (is |are )?(not|un) ?(supported|enabled)/i;
const TOO_LONG =
  /context.(length|window|size)|prompt is too long|token count.{0,40}exceeds|too many tokens/i;
const UNKNOWN_MODEL =
  /model_not_found|no such model|not a valid model|(unknown|invalid) model|model.{0,80}(not found|does not exist)/i;
/** workerd reports a name that does not resolve as an internal error. */
const UNREACHABLE = /cannot connect|fetch failed|network connection lost|^internal error; ref/i;

function findModel({ provider, name }: Target): string {
  if (provider === "ollama") return `Run "ollama pull ${name}", or ${CHOOSE_ANOTHER}.`;
  if (provider === "compatible")
    return "Check the name, and that the base URL is whole: most end in /v1.";
  return `Check the spelling, or ${CHOOSE_ANOTHER}.`;
}

/** Servers echo a key whole, or with its middle starred out. */
function quoted(message: string, body: string, key: string | undefined): string {
  const plain = z.object({ error: z.string() });
  let text = message;
  try {
    text = plain.parse(JSON.parse(body)).error;
  } catch {
    // The SDK's message is the best there is.
  }
  // The SDK's account of an answer that it cannot read is a dump of its schema.
  if (/^(Type validation|JSON parsing) failed|^\[\s*\{/.test(text))
    return " Its answer is not in the format of its API.";
  if (key) text = text.replaceAll(key, "[key]");
  text = text.replace(/\s+/g, " ").trim().slice(0, 300);
  text = text.replace(/\S*\*{3,}\S*/g, "[key]");
  return text === "" ? "" : ` The error was: "${text}"`;
}

function askedWait(headers: Record<string, string>, body: string): number | undefined {
  const after = headers["retry-after"] ?? "";
  const waits = [
    Number.parseFloat(headers["retry-after-ms"] ?? ""),
    Number.parseFloat(after) * 1000,
    Date.parse(after) - Date.now(),
    // Google gives it in the body.
    Number.parseFloat(/"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1] ?? "") * 1000,
  ];
  return waits.find((ms) => ms >= 0);
}
