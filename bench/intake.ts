/**
 * Reads HumanEval's tasks as messages, and runs each wanted example against the reference solution
 * in the sandbox. An example that the reference fails was misread, or is wrong in the task itself.
 *
 *   node bench/intake.ts --data DIR [--language NAME] [--show]
 */
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gunzipSync } from "node:zlib";
import { runnerImport } from "vite";
import { z } from "zod";
import type * as Checks from "../src/checks/run-check.ts";
import type * as Reading from "../src/core/read/message/read-intake.ts";
import type { Intake } from "../src/core/record/intake.ts";
import type { Test } from "../src/core/record/test.ts";
import { showTest } from "../src/core/source/show-test.ts";
import { openBubblewrap } from "../src/local/sandbox/bubblewrap.ts";

const Task = z.object({
  task_id: z.string(),
  prompt: z.string(),
  entry_point: z.string(),
  canonical_solution: z.string(),
});
type Task = z.infer<typeof Task>;

const SETS = { python: "humaneval", javascript: "humanevalfix-js" };

const { values } = parseArgs({
  options: { data: { type: "string" }, language: { type: "string" }, show: { type: "boolean" } },
});
if (values.data === undefined) {
  console.error("Give the folder that holds humaneval.jsonl.gz: --data DIR");
  process.exit(2);
}
const folder = values.data;
// The product takes in its languages and runners at build time, which takes Vite.
const { readIntake } = (
  await runnerImport<typeof Reading>(
    join(import.meta.dirname, "../src/core/read/message/read-intake.ts"),
  )
).module;
const checks = await runnerImport<typeof Checks>(
  join(import.meta.dirname, "../src/checks/run-check.ts"),
);
const dataDir = mkdtempSync(join(tmpdir(), "jury-bench-"));
const sandbox = await openBubblewrap({ dataDir });

function tasksIn(file: string): Task[] {
  const lines = gunzipSync(readFileSync(join(folder, `${file}.jsonl.gz`)))
    .toString()
    .trim()
    .split("\n");
  return lines.map((line) => Task.parse(JSON.parse(line)));
}

function show(task: Task, text: string): void {
  if (values.show) console.log(`${task.task_id}: ${text}`);
}

async function failures(
  task: Task,
  { language, mainFile }: Intake,
  tests: Test[],
): Promise<number> {
  const files = { [mainFile]: task.prompt + task.canonical_solution };
  const unused = (): Promise<never> => Promise.reject(new Error("These tasks have no project."));
  const result = await checks.module.runCheck(
    { type: "validate", workspace: { language, mainFile, files: {} }, files, tests, fresh: false },
    { sandbox, projects: { manifest: unused, read: unused, layers: unused } },
  );
  if (result.type !== "validate") throw new Error(`${task.task_id}: ${JSON.stringify(result)}`);
  const failed = tests.filter(({ id }) => result.evidence.cells[id]?.status !== "pass");
  for (const { id, body } of failed) {
    const { value, exception } = result.evidence.cells[id]?.behaviour ?? {};
    show(task, `FAILS ${showTest(body, language)} with ${value ?? exception?.message}`);
  }
  return failed.length;
}

async function measure(file: string, language: string): Promise<Record<string, number>> {
  const sum = { tasks: 0, entryFound: 0, withExamples: 0, examples: 0, failed: 0, tasksFailed: 0 };
  for (const task of tasksIn(file)) {
    const intake = readIntake({ task: task.prompt });
    const tests = intake.examples
      .filter(({ meaning }) => meaning === "wanted")
      .map(({ body }, index): Test => ({ id: `t${index}`, origin: "user", body }));
    const reading = [intake.kind, intake.language, intake.entry.name].join(" ");
    const isFound = reading === `build ${language} ${task.entry_point}`;
    const failed = tests.length > 0 ? await failures(task, intake, tests) : 0;
    if (!isFound) show(task, `read as ${reading}, and the entry is ${task.entry_point}`);
    if (tests.length === 0) show(task, `no examples. ${intake.notes.join(" ")}`);
    sum.tasks++;
    sum.entryFound += Number(isFound);
    sum.withExamples += Number(tests.length > 0);
    sum.examples += tests.length;
    sum.failed += failed;
    sum.tasksFailed += Number(failed > 0);
  }
  return sum;
}

try {
  for (const [language, file] of Object.entries(SETS)) {
    if ((values.language ?? language) !== language) continue;
    console.log(language, JSON.stringify(await measure(file, language)));
  }
} finally {
  await sandbox.close();
  rmSync(dataDir, { recursive: true, force: true });
}
