// How much time does the jury add to its coding agents' own? Three scripted agents take 20 s a proposal.
import type { CaseEvent } from "../src/core/record/event.ts";
import { temporaryFolder } from "../src/local/temporary-folder.ts";
import { scriptedAgents } from "../test/support/scripted-agents.ts";
import { eventsOf } from "../test/support/flaws.ts";
import { startServer } from "../test/support/server.ts";

const RESULTS = { first: "n * 2", second: "n + n", third: "2 * n" };

function script(result: string): string {
  return `export default async ({ turn, prompt, write }) => {
    if (turn !== "propose") return;
    await new Promise((resolve) => setTimeout(resolve, 20_000));
    await write(/in the file (\\S+)/.exec(prompt)[1], "def double(n):\\n    return ${result}\\n");
  }`;
}

/** The most time that turns and runs took one after another, each begun after the last had ended. */
function longestChain(events: CaseEvent[]): number {
  const begun = new Map<string, number>();
  let longest = 0;
  for (const event of events) {
    if (event.type === "turn.requested") begun.set(event.turn.id, longest);
    if (event.type === "check.requested") begun.set(event.check.id, longest);
    if (event.type === "turn.finished")
      longest = Math.max(longest, (begun.get(event.turnId) ?? 0) + event.reply.ms);
    if (event.type === "check.finished")
      longest = Math.max(longest, (begun.get(event.checkId) ?? 0) + event.ms);
  }
  return longest;
}

await using folder = await temporaryFolder("jury-bench-");
const scripts = Object.fromEntries(
  Object.entries(RESULTS).map(([name, result]) => [name, script(result)]),
);
const model = Object.keys(RESULTS)
  .map((name) => `agent:${name}`)
  .join();
const server = await startServer({ model, env: scriptedAgents(folder.path, scripts) });
try {
  for (const preset of ["quick", "standard"]) {
    const began = Date.now();
    const request = {
      task: "Write double(n) in Python. double(2) gives 4.",
      kind: "build",
      language: "python",
      preset,
    };
    const { id } = await server.json<{ id: string }>("/api/cases", request);
    const { verdict } = await server.json<{ verdict?: { outcome: string } }>(
      `/api/cases/${id}?wait=280`,
    );
    const [ms, chainMs] = [Date.now() - began, longestChain(await eventsOf(server, id))];
    console.log({
      preset,
      outcome: verdict?.outcome,
      ms,
      chainMs,
      ratio: (ms / chainMs).toFixed(2),
    });
  }
} finally {
  await server.close();
}
