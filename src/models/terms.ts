// What a call asks of a model, and how that is lowered when its server refuses a part.
import type { Fault } from "../core/record/fault.ts";
import { AFFORDABLE } from "./diagnose.ts";
import type { Target } from "./target.ts";

export interface Terms {
  /** The most tokens of the answer. */
  cap: number;
  /** Tokens for thinking, on top of the cap. */
  room: number;
  /** It is asked to think briefly. Left to itself a reasoning model may use all its room. */
  setsEffort: boolean;
  hasTools: boolean;
}

const REASONING_ROOM = 16_384;
const LEAST_CAP = 400;

/** What has been seen of each model since the server started, by its address and name. */
const seen = new Map<string, { reasons?: true; refusesTools?: true; refusesEffort?: true }>();

function seenOf({ baseUrl, name }: Target): NonNullable<ReturnType<typeof seen.get>> {
  const key = `${baseUrl} ${name}`;
  if (!seen.has(key)) seen.set(key, {});
  return seen.get(key) ?? {};
}

export function isSelfHosted({ provider }: Target): boolean {
  return provider === "ollama" || provider === "compatible";
}

export function noteReasoning(target: Target): void {
  seenOf(target).reasons = true;
}

export function refusesTools(target: Target): boolean {
  return seenOf(target).refusesTools === true;
}

/** A self-hosted model gets no room until it is seen to reason, since its window may be small. */
export function usualTerms(target: Target, cap: number): Terms {
  const { provider } = target;
  if (provider === "embedded") return { cap, room: 0, setsEffort: false, hasTools: true };
  const { reasons = false, refusesEffort = false } = seenOf(target);
  // Elsewhere an effort would switch thinking on in a model that has it off.
  const thinksUnasked = provider === "openai" || provider === "google" || provider === "workers-ai";
  return {
    cap,
    room: isSelfHosted(target) && !reasons ? 0 : REASONING_ROOM,
    setsEffort: (thinksUnasked || reasons) && !refusesEffort,
    hasTools: !refusesTools(target),
  };
}

/** Terms that the server may take after this refusal, unless it was not about them. */
export function lowered(terms: Terms, { code, message }: Fault, target: Target): Terms | undefined {
  const { cap, room } = terms;
  if (code === "tools_refused" && terms.hasTools) {
    seenOf(target).refusesTools = true;
    return { ...terms, hasTools: false };
  }
  if (code === "model_refused" && terms.setsEffort && /think|reasoning/i.test(message)) {
    seenOf(target).refusesEffort = true;
    return { ...terms, setsEffort: false };
  }
  if (code === "low_credit") {
    const affordable = Number(AFFORDABLE.exec(message)?.[1]);
    if (!(affordable < cap + room && affordable >= Math.min(cap, LEAST_CAP))) return undefined;
    return { ...terms, cap: Math.min(cap, affordable), room: Math.max(0, affordable - cap) };
  }
  const isAboutLength =
    code === "prompt_too_long" || (code === "model_refused" && /max\w*.?tokens/i.test(message));
  if (!isAboutLength) return undefined;
  if (room > 0) return { ...terms, room: room > 4096 ? 4096 : 0 };
  return cap >= 2 * LEAST_CAP ? { ...terms, cap: Math.floor(cap / 2) } : undefined;
}

/** Google warns that Gemini 3 and later loop at any temperature but their own. */
export function takesTemperature({ name }: Target): boolean {
  return !/gemini-([3-9]|\d\d|[a-z-]+latest)/i.test(name);
}
