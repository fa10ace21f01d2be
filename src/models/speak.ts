import type { Config } from "../config/variables.ts";
import { counted } from "../core/present/text.ts";
import type { Usage } from "../core/record/debate.ts";
import type { Heard } from "../core/turns/turn-type.ts";
import { speakToAgent } from "./agent.ts";
import { languageModel, type ModelEnv } from "./language-model.ts";
import { joinSteps, liveText } from "./live-text.ts";
import { ModelFailure } from "./model-failure.ts";
import type { ModelRequest } from "./model-request.ts";
import { withRetries } from "./retry.ts";
import { type Step, type StepRequest, takeStep } from "./step.ts";
import type { Target } from "./target.ts";
import { isSelfHosted, lowered, noteReasoning, takesTemperature, usualTerms } from "./terms.ts";

/** Calls in one turn. The last may use no tool, so that the turn ends with an answer. */
const MOST_STEPS = 8;
const WITHOUT_TOOLS = "You have no tools in this turn, so work from the code that is shown above.";

/** One reply. Throws a `ModelFailure`, or the signal's reason once it is aborted. */
export async function speakTo(
  env: ModelEnv,
  target: Target,
  call: ModelRequest,
  { retry }: { retry: boolean },
): Promise<Heard> {
  if (target.provider === "agent") return speakToAgent(env, target, call);
  const { prompt, signal } = call;
  const headers = { "x-jury-role": call.role, "x-jury-seat": call.seat, "x-jury-turn": call.turn };
  const show = liveText(call.onDelta);
  const paidFor: Step[] = [];
  const kept: Step[] = [];
  let terms = usualTerms(target, prompt.maxOutputTokens);
  let isLowered = false;

  for (;;) {
    const lacksTools = call.tools && !terms.hasTools;
    const content = [prompt.shared, prompt.own, lacksTools && WITHOUT_TOOLS]
      .filter(Boolean)
      .join("\n\n");
    const mayCallTools = paidFor.length < MOST_STEPS - 1;
    const request: StepRequest = {
      model: (onBytes) => languageModel(env, target, prompt, { headers, onBytes }),
      messages: [
        ...(prompt.preamble ?? []),
        { role: "user", content },
        ...(lacksTools ? [] : kept.flatMap(({ toolMessages }) => toolMessages)),
      ],
      tools: lacksTools ? undefined : call.tools,
      mayCallTools,
      maxOutputTokens: terms.cap + terms.room,
      reasoning: terms.setsEffort ? "low" : undefined,
      temperature: takesTemperature(target) ? prompt.temperature : undefined,
      // Some providers take only a signed 32-bit seed.
      seed: prompt.seed % 2 ** 31,
      patienceMs: patience(env, target),
      fromHost: target.provider === "embedded",
      signal,
      onWritten: (written) => show(joinSteps([...kept, written])),
    };
    let step: Step;
    try {
      step = await withRetries(() => takeStep(request), { target, signal, retry });
    } catch (error) {
      const lower = error instanceof ModelFailure && lowered(terms, error.fault, target);
      if (!lower) throw error;
      isLowered ||= lower.cap + lower.room < terms.cap + terms.room;
      terms = lower;
      continue;
    }
    paidFor.push(step);

    const own = joinSteps([step]);
    const hasReasoned = step.reasoned || own.reasoning !== "";
    if (hasReasoned) noteReasoning(target);
    const usual = usualTerms(target, terms.cap);
    const couldDoBetter =
      (!isLowered && usual.room > terms.room) || (usual.setsEffort && !terms.setsEffort);
    if (step.cut && couldDoBetter) {
      terms = { ...usual, room: isLowered ? terms.room : usual.room };
      continue;
    }
    if (step.cut && hasReasoned && own.text === "" && target.provider !== "embedded") {
      throw overthought(target, request.maxOutputTokens);
    }

    kept.push(step);
    if (step.toolMessages.length > 0 && mayCallTools && !step.cut) continue;
    const written = joinSteps(kept);
    show(written);
    const ms = total(paidFor, "ms");
    return { ...written, cut: step.cut, odds: step.odds, usage: usageOf(paidFor, target), ms };
  }
}

function overthought({ name }: Target, tokens: number): ModelFailure {
  return new ModelFailure({
    code: "model_overthought",
    message: `${name} spent all of its ${counted(tokens, "token")} on thinking, and wrote no answer.`,
    remedy:
      "Give it a larger window, turn its thinking down on its server, or choose another model.",
  });
}

/** A hosted model may think unseen before it answers, and a local one loads and serves the other seats. */
function patience(env: Config, target: Target): StepRequest["patienceMs"] {
  const seconds = Number(env.JURY_STALL_SECONDS);
  const later = (seconds > 0 ? seconds : 120) * 1000;
  return { first: later * (isSelfHosted(target) ? 10 : 5), later };
}

function usageOf(steps: Step[], target: Target): Usage {
  const usage = {
    modelCalls: steps.length,
    inputTokens: total(steps, "inputTokens"),
    outputTokens: total(steps, "outputTokens"),
  };
  if (isFree(target)) return { ...usage, costUsd: 0 };
  const priced = steps.every(({ costUsd }) => costUsd !== undefined);
  return priced ? { ...usage, costUsd: total(steps, "costUsd") } : usage;
}

/** A `compatible` server on this computer may be a gateway to a paid model, so it is not counted. */
function isFree({ provider, name, key }: Target): boolean {
  return provider === "embedded" || (provider === "ollama" && !key && !name.endsWith("cloud"));
}

function total(steps: Step[], field: "ms" | "inputTokens" | "outputTokens" | "costUsd"): number {
  return steps.reduce((sum, step) => sum + (step[field] ?? 0), 0);
}
