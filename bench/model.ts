// Times the embedded model's scheduler, and llama.cpp's own server on the same file and threads.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { availableParallelism } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { Command } from "commander";
import { z } from "zod";
import { ChatRequest } from "../src/local/model/chat-request.ts";
import { loadEngine } from "../src/local/model/engine.ts";

const { file, server, rounds, tokens } = new Command("model")
  .requiredOption("--file <path>", "a GGUF file, such as the one in the model cache")
  .option("--server <path>", "llama.cpp's llama-server, to compare with")
  .option("--rounds <count>", "each figure is the median of these", "3")
  .option("--tokens <count>", "the length of each reply", "96")
  .parse()
  .opts<{ file: string; server?: string; rounds: string; tokens: string }>();

const JURORS = 4;
/** Long enough that no reply ends before its cap, so that all write for the whole time. */
const TASK = `A library lends books. Members borrow up to five at once, for three weeks, and may renew twice
unless another member has reserved the book. Late returns cost ten cents a day, up to the book's price.
Write a long, fully documented Python module with classes for books, members, loans and reservations.`;

/** Gives the tokens written, and those of the prompt that had to be read. */
type Write = (
  prompt: string,
  seed: number,
  most: number,
) => Promise<{ written: number; read: number }>;

async function measure(write: Write): Promise<Record<string, number>> {
  const together = (jurors: number, prompt: string, most: number): ReturnType<Write>[] =>
    Array.from({ length: jurors }, (_, seat) => write(prompt, seat + 1, most));
  const rate = async (jurors: number): Promise<number> => {
    const rates: number[] = [];
    for (let round = 0; round < Number(rounds); round++) {
      const began = performance.now();
      const replies = await Promise.all(together(jurors, TASK, Number(tokens)));
      const written = replies.reduce((sum, reply) => sum + reply.written, 0);
      rates.push((1000 * written) / (performance.now() - began));
    }
    const median = rates.toSorted((first, second) => first - second)[Math.floor(rates.length / 2)];
    return Number(median?.toFixed(1));
  };

  // This also leaves the prompt in every slot, so that the rates are of writing alone.
  const first = await Promise.all(together(JURORS, TASK, 1));
  return {
    "prompt tokens read by the first juror": Math.max(...first.map(({ read }) => read)),
    "by all four": first.reduce((sum, { read }) => sum + read, 0),
    "tokens a second, one juror": await rate(1),
    "four at once": await rate(JURORS),
  };
}

async function ours(): Promise<Record<string, number>> {
  const { signal } = new AbortController();
  const engine = await loadEngine(file, signal);
  try {
    return await measure(async (content, seed, max_tokens) => {
      const messages = [{ role: "user", content }];
      const request = ChatRequest.parse({ messages, seed, max_tokens, temperature: 0.8 });
      const reply = await engine.complete(request, { signal, onText: () => {} });
      return { written: reply.outputTokens, read: reply.promptTokens - reply.cachedTokens };
    });
  } finally {
    await engine.close();
  }
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = z.object({ port: z.number() }).parse(probe.address());
  await once(probe.close(), "close");
  return port;
}

async function theirs(program: string): Promise<Record<string, number>> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const settings = {
    model: file,
    port,
    threads: availableParallelism(),
    parallel: JURORS,
    "ctx-size": 4096,
  };
  const flags = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
  const child = spawn(program, flags, { stdio: "ignore" });
  const Answer = z.object({ timings: z.object({ prompt_n: z.number(), predicted_n: z.number() }) });
  try {
    while (!(await fetch(`${url}/health`).catch(() => undefined))?.ok) {
      if (child.exitCode !== null) throw new Error(`${program} ended with ${child.exitCode}.`);
      await sleep(200);
    }
    return await measure(async (content, seed, max_tokens) => {
      const body = { messages: [{ role: "user", content }], seed, max_tokens, temperature: 0.8 };
      const init = { method: "POST", body: JSON.stringify(body) };
      const { timings } = Answer.parse(
        await (await fetch(`${url}/v1/chat/completions`, init)).json(),
      );
      return { written: timings.predicted_n, read: timings.prompt_n };
    });
  } finally {
    child.kill();
  }
}

console.table({
  "Code Jury": await ours(),
  ...(server && { "llama-server": await theirs(server) }),
});
