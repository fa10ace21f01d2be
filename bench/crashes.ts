// Kills the server at seeded points of a case and a task, and checks what the next start makes of
// them. Results are appended to a file, so a run that was stopped goes on where it left off.
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { type Crash, crash } from "../test/support/crash.ts";
import { quantile } from "../src/core/quantile.ts";
import { startScriptedModel } from "../test/support/scripted-model.ts";
import { startServer } from "../test/support/server.ts";

const { values: flags } = parseArgs({
  options: { points: { type: "string", default: "50" }, results: { type: "string" } },
});

const saved = flags.results && existsSync(flags.results) ? readFileSync(flags.results, "utf8") : "";
const crashes = saved
  .split("\n")
  .filter(Boolean)
  .map((line) => JSON.parse(line) as Crash);

const model = await startScriptedModel({});
const server = await startServer({ model });
try {
  for (let seed = 1; seed <= Number(flags.points); seed++) {
    if (crashes.some((done) => done.seed === seed)) continue;
    const line = JSON.stringify(await crash(server, model, seed));
    crashes.push(JSON.parse(line) as Crash);
    console.log(line);
    if (flags.results) appendFileSync(flags.results, `${line}\n`);
  }
} finally {
  await server.close();
  await model.close();
}

const stages = crashes.flatMap(({ underWay }) => (underWay.length > 0 ? underWay : ["nothing"]));
const counts = [...Map.groupBy(stages, String)].map(([stage, all]) => `${stage} ${all.length}`);
const times = crashes.map(({ recoveryMs }) => recoveryMs);
const flawed = crashes.filter(({ flaws }) => flaws.length > 0);
console.log(`${crashes.length - flawed.length} of ${crashes.length} points recovered whole.`);
console.log(`Under way at the kill: ${counts.join(", ")}.`);
console.log(`Ready to verdict: median ${quantile(times, 0.5)} ms, longest ${quantile(times, 1)}.`);
process.exitCode = flawed.length > 0 ? 1 : 0;
