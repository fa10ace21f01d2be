import { addUsage } from "../../src/core/case/fold.ts";
import type { Reply, Usage } from "../../src/core/record/debate.ts";
import type { Reader } from "../../src/jury/read-turn.ts";
import { isEmbedded, isSmall, modelsIn } from "../../src/models/model-name.ts";
import type { Prompt } from "../../src/models/prompt.ts";
import { promptFor } from "../../src/jury/prompts/prompt-for.ts";
import { startHostServer } from "../../src/local/host-server.ts";
import { startModelHost } from "../../src/local/model/host.ts";
import type { ModelEnv } from "../../src/models/language-model.ts";
import type { ModelRequest } from "../../src/models/model-request.ts";
import { speakTo } from "../../src/models/speak.ts";
import { targetFor } from "../../src/models/target.ts";
import type { Speaker } from "./try-case.ts";
import type { Memo } from "./memo.ts";

type Caller = Pick<ModelRequest, "role" | "seat" | "turn">;

/** Calls models as a juror does, with keys from the environment. No reply is paid for twice. */
export async function openModels(
  spec: string,
  memo: Memo<Reply>,
): Promise<{ speak: Speaker; reader: () => Reader | undefined; close: () => Promise<void> }> {
  const loaded = Promise.withResolvers<void>();
  const embedded = await startModelHost({
    spec,
    onProgress: ({ ready, fault }) => (ready || fault ? loaded.resolve() : undefined),
  });
  // Loading is no part of the first case's time.
  if (modelsIn(spec).some(isEmbedded)) await loaded.promise;
  const host = await startHostServer({ "/model": embedded.app });
  const variables = { ...process.env, JURY_HOST_URL: host.url, JURY_HOST_SECRET: host.secret };
  const env = variables as unknown as ModelEnv;
  const call = (
    model: string,
    prompt: Prompt,
    who: Caller,
    signal = AbortSignal.any([]),
  ): Promise<Reply> =>
    memo.answer([model, prompt], () => {
      const speech = { model, prompt, ...who, signal, onDelta: () => {} };
      return speakTo(env, targetFor(env, model), speech, { retry: true });
    });

  return {
    speak(state, { id, role, model, small }, turn, signal) {
      const prompt = promptFor(state, { id, role, model, small }, turn);
      return call(model, prompt, { role, seat: id, turn: turn.name }, signal);
    },
    reader() {
      const [model] = modelsIn(spec);
      if (!model) return undefined;
      let spent: Usage | undefined;
      return {
        model,
        small: isSmall(model),
        usage: () => spent,
        async ask(prompt) {
          const reply = await call(model, prompt, {
            role: "architect",
            seat: "architect-1",
            turn: "read",
          });
          spent = spent ? addUsage(spent, reply.usage) : reply.usage;
          return reply;
        },
      };
    },
    async close() {
      await host.close();
      await embedded.close();
    },
  };
}
