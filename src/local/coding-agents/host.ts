import { Hono } from "hono";
import { stream } from "hono/streaming";
import type { CodingAgents } from "../../core/api/agents.ts";
import type { Fault } from "../../core/record/fault.ts";
import type { Heard } from "../../core/turns/turn-type.ts";
import type { AgentFrame, AgentTurn as AnyTurn } from "../../models/agent-contract.ts";
import { plainAgentName, whyNotAtHand } from "../../models/agent-names.ts";
import type { OnDelta } from "../../models/live-text.ts";
import { ModelFailure } from "../../models/model-failure.ts";
import type { WorkingCopy } from "../../sandbox/contract.ts";
import type { LocalBackend } from "../sandbox/local-backend.ts";
import { type AgentFacts, knownAgents, listing } from "./catalogue.ts";
import { resolveCommand } from "./command.ts";
import type { Conversation } from "./conversation.ts";

type AgentTurn = AnyTurn<WorkingCopy>;

/** Runs coding agents for the Worker. They end with the backend. Whoever mounts it must check the host's secret. */
export function agentHost(backend: LocalBackend, dataFolder: string): Hono {
  const agents = knownAgents(process.env);
  const running = new Map<Conversation, { caseId: string; author?: string }>();

  async function begin(turn: AgentTurn, facts: AgentFacts): Promise<Conversation> {
    const { forbidden, ...command } = resolveCommand(facts.argv, dataFolder);
    if (forbidden) {
      throw new ModelFailure({
        code: "agent_overreach",
        message: `${facts.title} has a command that names ${forbidden}, which would show it your home or the data folder.`,
        remedy: "Name only the files that it needs.",
      });
    }
    // The protocol's schemas are slow to load, and most servers never seat an agent.
    const { Conversation } = await import("./conversation.ts");
    const conversation = await Conversation.start(backend, facts, command, turn.copy);
    running.set(conversation, { caseId: turn.caseId, author: turn.writes && turn.seat });
    void conversation.jail.ended.then(() => running.delete(conversation));
    return conversation;
  }

  /** A ballot or an attack never joins an author's conversation, where it would show a rival's code. */
  async function answer(turn: AgentTurn, onDelta: OnDelta, signal: AbortSignal): Promise<Heard> {
    const fault = whyNotAtHand(turn.agent, listing(agents));
    const facts = agents.get(plainAgentName(turn.agent));
    if (fault || !facts) throw new ModelFailure(fault as Fault);

    const [earlier] =
      running
        .entries()
        .find(
          ([each, { caseId, author }]) =>
            each.isOpen && caseId === turn.caseId && author === turn.seat,
        ) ?? [];
    if (turn.writes === "anew") earlier?.end();
    const conversation = turn.writes === "further" && earlier ? earlier : await begin(turn, facts);
    const end = (): void => conversation.end();
    signal.addEventListener("abort", end);
    try {
      signal.throwIfAborted();
      const { takeTurn } = await import("./take-turn.ts");
      const reply = await takeTurn(conversation, facts, turn, onDelta);
      if (!turn.writes) end();
      return reply;
    } catch (error) {
      end();
      throw error;
    } finally {
      signal.removeEventListener("abort", end);
    }
  }

  const app = new Hono();
  app.get("/", (c) => c.json({ agents: listing(agents) } satisfies CodingAgents));
  app.post("/turn", async (c) => {
    const turn = await c.req.json<AgentTurn>();
    return stream(c, async (lines) => {
      const left = new AbortController();
      lines.onAbort(() => left.abort());
      const send = (frame: AgentFrame): Promise<unknown> => lines.writeln(JSON.stringify(frame));
      await answer(turn, (delta) => void send({ delta }), left.signal).then(
        (reply) => send({ reply }),
        (error: unknown) =>
          send({ fault: error instanceof ModelFailure ? error.fault : unjailed(error) }),
      );
    });
  });
  app.delete("/:caseId", (c) => {
    for (const [conversation, { caseId }] of running) {
      if (caseId === c.req.param("caseId")) conversation.end();
    }
    return c.body(null, 204);
  });
  return app;
}

function unjailed(error: unknown): Fault {
  return {
    code: "agent_unjailed",
    message: `The agent's jail could not be made. ${error instanceof Error ? error.message : String(error)}`,
    remedy: "Run `jury doctor`, or seat a model in its place.",
  };
}
