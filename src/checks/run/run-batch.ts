import { RawReport, type Runner, RUNNER_FOLDER } from "../../languages/language.ts";
import type { Report } from "../../languages/report.ts";
import {
  BATCH_PROGRAM,
  type Command,
  type CommandResult,
  SandboxFault,
} from "../../sandbox/contract.ts";
import { beyondSandbox } from "../project/install-step.ts";
import { type ChangedWorkspace, preparedAfter } from "./changed-workspace.ts";
import { type PreparedWorkspace, sourcesOf, Unavailable } from "./prepared-workspace.ts";
import type { Batch, Trial } from "./batch.ts";
import { refusalIn } from "./refused.ts";
import { type Repeated, withRepeats } from "./repeats.ts";

/** The sandbox's own limits stand behind the supervisor's, with room for the supervisor itself. */
const SPARE_MEMORY_MB = 256;
const SPARE_MS = 30_000;
const BUILD_MS = 90_000;
const LONGEST_RUN_MS = 300_000;
/** The least time for loading the main file. Packages such as pandas take seconds to import. */
const LOAD_MS = { alone: 2000, withPackages: 15_000 };
const FRAME_BYTES = 8 * 2 ** 20;

export async function runBatch(prepared: PreparedWorkspace, batch: Batch): Promise<Repeated[]> {
  const changed = await preparedAfter(prepared, batch);
  return withRepeats(batch, (each) => runOnce(changed, each));
}

/** Runs the tests in one sandbox run, and the rest in another if the sandbox ends that one. */
async function runOnce(prepared: ChangedWorkspace, batch: Batch): Promise<Trial[]> {
  const trials: Trial[] = [];
  while (trials.length < batch.bodies.length) {
    const bodies = batch.bodies.slice(trials.length);
    const runner = runnerFor(prepared, { ...batch, bodies });
    const result = await prepared.sandbox.run(commandFor(prepared, { ...batch, bodies }, runner));
    if (result.ending === "missing") throw new Unavailable(beyondSandbox(result));
    const reports = readReports(result)
      .map((report, index) => runner.finish?.(report, index) ?? report)
      .map((report) => unlessRefused(report, result));
    if (reports.some(({ ending }) => ending === "missing"))
      throw missing(prepared.language.toolchain);
    if (reports.length < bodies.length) reports.push(...interrupted(result, reports.length));
    for (const [index, body] of bodies.entries()) {
      const report = reports[index];
      if (report) trials.push({ body, report });
    }
  }
  return trials;
}

function unlessRefused(report: Report, result: CommandResult): Report {
  const failure = report.exception?.message ?? (report.ending === "exit" ? report.stderr : "");
  const blocked = report.blocked ? undefined : refusalIn(failure ?? "", result);
  return blocked ? { ...report, blocked } : report;
}

function runnerFor(prepared: PreparedWorkspace, batch: Batch): Runner {
  const { bodies, fresh = false, coverage = false, timeoutMs = prepared.limits.timeoutMs } = batch;
  return prepared.language.runner({
    mainFile: prepared.mainFile,
    sources: sourcesOf(prepared, batch.files),
    harness: prepared.harness,
    place: prepared.place,
    realTime: prepared.realTime,
    bodies,
    hasProgramTests: bodies.some(({ form }) => form === "program"),
    coverage,
    timeoutMs,
    fresh,
    shares: batch.shares,
  });
}

function commandFor(prepared: ChangedWorkspace, batch: Batch, runner: Runner): Command {
  const { bodies, fresh = false, budget, givesUp, timeoutMs = prepared.limits.timeoutMs } = batch;
  const { files, env, serve, program, build } = runner;
  const { ownMemoryMb = 0, spareMemoryMb = SPARE_MEMORY_MB } = prepared.language;
  const memoryMb = prepared.limits.memoryMb + ownMemoryMb;
  const tests = bodies.map((body, index) => prepared.language.prepareTest(body, index));
  const leastLoadMs =
    prepared.layers.length > 0 || prepared.environment ? LOAD_MS.withPackages : LOAD_MS.alone;
  const loadMs = Math.max(prepared.limits.timeoutMs, leastLoadMs);
  const job = { build, serve, program, tests, timeoutMs, loadMs, memoryMb, fresh, budget, givesUp };
  const allTestsMs = Math.min(2 * timeoutMs * bodies.length, Math.max(LONGEST_RUN_MS, timeoutMs));
  return {
    argv: [BATCH_PROGRAM, `${RUNNER_FOLDER}/job.json`],
    layers: prepared.layers,
    environment: prepared.environment,
    ...prepared.overlay,
    files: {
      ...prepared.overlay.files,
      ...files,
      [`${RUNNER_FOLDER}/job.json`]: JSON.stringify(job),
    },
    env: { ...prepared.env, ...env },
    limits: {
      timeoutMs: allTestsMs + SPARE_MS + (build ? BUILD_MS : 0),
      memoryMb: memoryMb + spareMemoryMb,
      reservesMemory: prepared.language.reservesMemory,
      outputBytes: FRAME_BYTES,
      cpus: prepared.limits.cpus,
    },
  };
}

/** The last line is empty, or was cut off. */
function readReports({ stdout }: CommandResult): RawReport[] {
  return stdout
    .split("\n")
    .slice(0, -1)
    .map((line) => {
      try {
        return RawReport.parse(JSON.parse(line));
      } catch {
        return { ending: "exit", ms: 0, stderr: "The test left a result that cannot be read." };
      }
    });
}

/** The report of the test that was running when the run ended, unless it deserves another try. */
function interrupted(result: CommandResult, reported: number): Report[] {
  const { ending, exitCode, stderr, ms } = result;
  if (ending === "memory" || ending === "disk") return [{ ending, ms: 0 }];
  if (reported > 0) return [];
  if (ending === "timeout" || ending === "output") return [{ ending, ms }];
  const wasSignalled = exitCode !== null && exitCode > 128;
  if (wasSignalled) return [{ ending: "exit", exit: exitCode, ms }];
  throw new SandboxFault(`The test supervisor stopped with ${exitCode}: ${stderr.slice(-500)}`);
}

function missing(toolchain: string): Unavailable {
  return new Unavailable({
    code: "no_toolchain",
    message: `The sandbox does not have ${toolchain}.`,
    remedy: `Install ${toolchain} and start Code Jury again.`,
  });
}
