// Runs in the sandbox, for every language. It never loads the code on trial, so it outlives it,
// and its standard output holds nothing but frames: one line of JSON for each test.
import { readFileSync, writeSync } from "node:fs";
import { Runner } from "./runner-process.mjs";
import { watchWorkspace } from "./written-files.mjs";

const job = JSON.parse(readFileSync(new URL("job.json", import.meta.url), "utf8"));
const takeWrittenFiles = watchWorkspace(process.cwd());

/** The runner that holds the loaded code, and what loading it gave. */
let loaded = null;
/** From this line on, demonstration code is left out, because it did not end. */
let skipFrom = 0;

async function load() {
  const runner = new Runner([...job.serve, String(skipFrom)], "", job);
  const report = await runner.watch(job.loadMs);
  if (report.ending !== "finished" && report.ending !== "exit" && report.demo && skipFrom === 0) {
    runner.stop();
    skipFrom = report.line;
    return load();
  }
  runner.streams.takeOutput(0);
  takeWrittenFiles({ keep: true });
  return { runner, report, failed: report.ending !== "finished" || "exception" in report };
}

function unload() {
  loaded?.runner.stop();
  loaded = null;
}

async function finish(runner, test) {
  const report = await runner.watch(job.timeoutMs);
  const output = runner.streams.takeOutput(2 * (test.prints?.length ?? 0));
  return { ...report, ...output, files: takeWrittenFiles({ keep: false }) };
}

async function runProgram(test) {
  const runner = new Runner(job.program, test.stdin, job);
  const report = await finish(runner, test);
  runner.stop();
  const endedWell = report.ending === "exit" && (report.exit === 0 || "exception" in report);
  return endedWell ? { ...report, ending: "finished" } : report;
}

async function runLoaded(test) {
  loaded ??= await load();
  if (loaded.failed) return { ...loaded.report, stage: "load" };

  const { lines, covered, demoFailure } = loaded.report;
  loaded.runner.send(test);
  const report = await finish(loaded.runner, test);
  if (job.fresh || !loaded.runner.alive) unload();
  return { lines, covered, demoFailure, ...report };
}

function emit(frame) {
  let bytes = Buffer.from(`${JSON.stringify(frame)}\n`);
  while (bytes.length > 0) {
    try {
      bytes = bytes.subarray(writeSync(1, bytes));
    } catch (error) {
      if (error.code !== "EAGAIN") throw error;
    }
  }
}

let spentMs = 0;
let lostMs = 0;
for (const test of job.tests) {
  if (job.budget && (lostMs >= job.budget.lostMs || spentMs >= job.budget.ms)) {
    emit({ ending: "skipped", ms: 0 });
    continue;
  }
  const report = await (test.form === "program" ? runProgram(test) : runLoaded(test));
  spentMs += report.ms;
  if (report.ending !== "finished") lostMs += Math.max(report.ms, job.timeoutMs);
  emit(report);
}
unload();
