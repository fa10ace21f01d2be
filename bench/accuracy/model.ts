import type { Reply } from "../../src/core/record/debate.ts";
import { promptFor } from "../../src/jury/prompts/prompt-for.ts";
import { startHostServer } from "../../src/local/host-server.ts";
import { startModelHost } from "../../src/local/model/host.ts";
import type { ModelEnv } from "../../src/models/language-model.ts";
import { speakTo } from "../../src/models/speak.ts";
import { targetFor } from "../../src/models/target.ts";
import type { Speaker } from "./try-case.ts";
import type { Memo } from "./memo.ts";

/** Calls models as a juror does, with keys from the environment. No reply is paid for twice. */
export async function openModels(
  spec: string,
  memo: Memo<Reply>,
): Promise<{ speak: Speaker; close: () => Promise<void> }> {
  const embedded = await startModelHost({ spec, onProgress: () => {} });
  const host = await startHostServer({ "/model": embedded.app });
  const variables = { ...process.env, JURY_HOST_URL: host.url, JURY_HOST_SECRET: host.secret };
  const env = variables as unknown as ModelEnv;
  const { signal } = new AbortController();

  return {
    speak(state, { id, role, model, small }, turn) {
      const prompt = promptFor(state, { id, role, model, small }, turn);
      const speech = { model, prompt, role, seat: id, turn: turn.name, signal, onDelta: () => {} };
      return memo.answer([model, prompt], () =>
        speakTo(env, targetFor(env, model), speech, { retry: true }),
      );
    },
    async close() {
      await host.close();
      await embedded.close();
    },
  };
}
