import { type LanguageModel, type ModelMessage, streamText, type ToolSet } from "ai";
import { z } from "zod";
import { Fault } from "../core/record/fault.ts";
import { Stall } from "./diagnose.ts";
import type { Written } from "./live-text.ts";
import { ModelFailure } from "./model-failure.ts";

export interface StepRequest {
  /** `onBytes` is called whenever the server sends anything, such as a comment that keeps the line open. */
  model: (onBytes: () => void) => LanguageModel;
  messages: ModelMessage[];
  tools: ToolSet | undefined;
  /** False once the model must answer with what it has. */
  mayCallTools: boolean;
  maxOutputTokens: number;
  reasoning: "low" | undefined;
  temperature: number | undefined;
  seed: number;
  /** How long the model may be silent, before its answer has begun and afterwards. */
  patienceMs: { first: number; later: number };
  /** Only our own host's account of a failure is shown as it stands. */
  fromHost: boolean;
  signal: AbortSignal;
  onWritten: (written: Written) => void;
}

/** One call to a model, with the tools that it called already run. */
export interface Step extends Written {
  cut: boolean;
  reasoned: boolean;
  inputTokens: number;
  outputTokens: number;
  costUsd?: number;
  odds?: Record<string, number>;
  ms: number;
  /** The tool calls and their results, which the model has yet to see. Empty when it has answered. */
  toolMessages: ModelMessage[];
}

/** What the SDK does not pass on: OpenRouter's price, and the reports of the host and of Ollama. */
const Extras = z.object({
  usage: z.object({ cost: z.number().nullish() }).nullish(),
  jury: z
    .object({ waitedMs: z.number(), odds: z.record(z.string(), z.number()), fault: Fault })
    .partial()
    .optional(),
});

/** Throws the provider's own error, a `Stall`, or the signal's reason. */
export async function takeStep(request: StepRequest): Promise<Step> {
  const { messages, tools, maxOutputTokens, reasoning, temperature, seed, patienceMs } = request;
  const started = Date.now();
  const stopper = new AbortController();
  const signal = AbortSignal.any([request.signal, stopper.signal]);
  let timer: ReturnType<typeof setTimeout> | undefined;
  const written: Written = { text: "", reasoning: "" };
  const expectMore = (): void => {
    if (timer) clearTimeout(timer);
    if (signal.aborted) return;
    const ms = written.text === "" ? patienceMs.first : patienceMs.later;
    const stall = (): void => stopper.abort(new Stall(`sent nothing for ${ms / 1000} seconds.`));
    timer = setTimeout(stall, ms);
  };

  let report: z.infer<typeof Extras>["jury"];
  let costUsd: number | undefined;
  let calledTools = false;
  try {
    expectMore();
    const result = streamText({
      model: request.model(expectMore),
      messages,
      tools,
      toolChoice: tools && !request.mayCallTools ? "none" : undefined,
      maxOutputTokens,
      reasoning,
      temperature,
      seed,
      abortSignal: signal,
      maxRetries: 0,
      include: { rawChunks: true },
      providerOptions: {
        openai: { store: false },
        openrouter: reasoning ? { reasoning: { effort: reasoning } } : {},
      },
      // Errors are read from the stream. By default they are logged too, with the whole request.
      onError: () => {},
      onWarning: () => {},
    });
    let finish;
    for await (const part of result.stream) {
      if (part.type === "error") throw part.error;
      if (part.type === "finish-step") finish = part;
      if (part.type === "tool-call") calledTools = true;
      if (part.type === "text-delta" || part.type === "reasoning-delta") {
        written[part.type === "text-delta" ? "text" : "reasoning"] += part.text;
        request.onWritten(written);
      }
      if (part.type === "raw") {
        const extras = Extras.safeParse(part.rawValue).data;
        costUsd = extras?.usage?.cost ?? costUsd;
        report = extras?.jury ?? report;
        if (report?.fault && request.fromHost) throw new ModelFailure(report.fault);
      }
      expectMore();
    }
    signal.throwIfAborted();
    if (!finish || finish.finishReason === "error") throw new Error("The reply broke off.");
    const { usage, finishReason } = finish;
    return {
      ...written,
      // More than the cap means that the server ignored it, and then the reply is whole.
      cut: finishReason === "length" || usage.outputTokens === maxOutputTokens,
      reasoned: written.reasoning !== "" || Boolean(usage.outputTokenDetails.reasoningTokens),
      inputTokens: usage.inputTokens || estimateTokens(JSON.stringify(messages)),
      outputTokens: usage.outputTokens || estimateTokens(written.reasoning + written.text),
      costUsd,
      odds: report?.odds,
      ms: Math.max(0, Math.round(Date.now() - started - (report?.waitedMs ?? 0))),
      toolMessages: calledTools && tools ? await result.responseMessages : [],
    };
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    if (timer) clearTimeout(timer);
    stopper.abort();
  }
}

/** For a server that reports no usage: the budget must still bind. */
function estimateTokens(text: string): number {
  return Math.ceil(text.length / 4);
}
