import { setTimeout as sleep } from "node:timers/promises";
import { type PromptResponse, RequestError } from "@agentclientprotocol/sdk/unstable";
import stripAnsi from "strip-ansi";
import { changedPaths } from "../../core/patch/change.ts";
import { counted } from "../../core/present/text.ts";
import type { Fault } from "../../core/record/fault.ts";
import type { Heard } from "../../core/turns/turn-type.ts";
import type { AgentTurn } from "../../models/agent-contract.ts";
import { liveText, type OnDelta, type Written } from "../../models/live-text.ts";
import { ModelFailure } from "../../models/model-failure.ts";
import type { AgentFacts } from "./catalogue.ts";
import { type Conversation, wantsSignIn } from "./conversation.ts";
import { TurnLog } from "./turn-log.ts";

const SHOW_EVERY_MS = 150;
const LAST_WORDS_MS = 2000;
const CHARACTERS_A_TOKEN = 4;
const QUOTED = 400;

/** One prompt and its answer. Throws a `ModelFailure`, and the conversation is then of no more use. */
export async function takeTurn(
  conversation: Conversation,
  facts: AgentFacts,
  turn: AgentTurn,
  onDelta: OnDelta,
): Promise<Heard> {
  const began = Date.now();
  const { title } = facts;
  const { allowance, stallSeconds } = turn;
  const log = new TurnLog(conversation.jail.workspace);
  const written = (): Written => {
    const { text, reasoning } = log.written();
    return { text: conversation.signIn.hide(text), reasoning: conversation.signIn.hide(reasoning) };
  };

  let stopped: Fault | undefined;
  const stop = (fault: Fault) => (): void => {
    stopped ??= fault;
    conversation.end();
  };
  const overBudget = (what: string): Fault => ({
    code: "budget_spent",
    message: `${title} was still working when the case's ${what} ran out.`,
    remedy: "Resume the case to grant the budget again, or raise it in Settings.",
  });
  using _deadline = setTimeout(
    stop(overBudget("time")),
    Math.min(allowance.seconds * 1000, 2 ** 31 - 1),
  );
  using silence = setTimeout(
    stop({
      code: "agent_stalled",
      message: `${title} sent nothing for ${counted(stallSeconds, "second")}.`,
      remedy: "Check that it answers when you run it yourself, or raise JURY_STALL_SECONDS.",
    }),
    stallSeconds * 1000,
  );

  const show = liveText(onDelta);
  const costBefore = conversation.cost ?? 0;
  let [hasNews, contextTokens] = [false, 0];
  using _showing = setInterval(() => {
    if (hasNews) show(written());
    hasNews = false;
  }, SHOW_EVERY_MS);
  conversation.onUpdate = (update) => {
    silence.refresh();
    log.add(update);
    hasNews = true;
    if (update.sessionUpdate !== "usage_update") return;
    contextTokens = update.used;
    if (update.cost?.currency === "USD") conversation.cost = update.cost.amount;
    if (contextTokens > allowance.tokens) stop(overBudget("tokens"))();
  };

  const { shared, own } = turn.prompt;
  const prompt = shared === conversation.told ? own : `${shared}\n\n${own}`.trim();
  conversation.told = shared;
  let response: PromptResponse;
  let change: Heard["change"];
  try {
    response = await conversation.prompt(prompt);
    change = await conversation.change();
  } catch (error) {
    throw new ModelFailure(stopped ?? (await faultOf(error, conversation, facts)));
  } finally {
    conversation.onUpdate = () => {};
  }

  const reply = written();
  show(reply);
  if (turn.writes === "anew" && "files" in change && changedPaths(change).length === 0) {
    throw new ModelFailure({
      code: "agent_changed_nothing",
      message: `${title} changed no file.${quoted("It said", reply.text.trim().slice(0, QUOTED))}`,
      remedy:
        "If it lacked something, add that to the task. Otherwise check that it can edit files when you run it yourself.",
    });
  }
  const estimate = (text: string): number => Math.ceil(text.length / CHARACTERS_A_TOKEN);
  const usage = {
    modelCalls: 1,
    inputTokens: response.usage?.inputTokens || contextTokens || estimate(prompt),
    outputTokens: response.usage?.outputTokens || estimate(reply.text + reply.reasoning),
    costUsd: conversation.cost === undefined ? undefined : conversation.cost - costBefore,
  };
  const cut = response.stopReason === "max_tokens";
  return { ...reply, cut, usage, ms: Date.now() - began, change: turn.writes && change };
}

function quoted(lead: string, words: string): string {
  const line = stripAnsi(words).replace(/\s+/g, " ").trim();
  return line && ` ${lead}: "${line}"`;
}

async function faultOf(
  error: unknown,
  conversation: Conversation,
  facts: AgentFacts,
): Promise<Fault> {
  const { title, howToSignIn } = facts;
  const hide = (text: string): string => conversation.signIn.hide(text);
  if (wantsSignIn(error)) {
    return { code: "agent_signed_out", message: `${title} is not signed in.`, remedy: howToSignIn };
  }
  if (error instanceof RequestError) {
    const said = hide([error.message, JSON.stringify(error.data)].join(" ")).slice(0, QUOTED);
    return {
      code: "agent_failed",
      message: `${title} gave an error.${quoted("It said", said)}`,
      remedy: `Check that it answers when you run it yourself. If it is not signed in: ${howToSignIn}`,
    };
  }
  // Its jail reports how it ended, unless it has only closed its output.
  await Promise.race([conversation.jail.ended, sleep(LAST_WORDS_MS)]);
  conversation.end();
  const lastWords = hide(await conversation.jail.ended)
    .trim()
    .slice(-QUOTED);
  return {
    code: "agent_crashed",
    message: `${title} stopped before it had answered.${quoted("The last output was", lastWords)}`,
    remedy:
      "Check that its command starts it speaking the Agent Client Protocol, and names every file that it needs.",
  };
}
