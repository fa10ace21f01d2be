// Times the check of five proposals, one with an endless loop, in the sandbox and with none.
// Usage: npm run bench -- sandbox [python | javascript] [--rounds N] [--tests MOST]
import { mkdirSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { runnerImport } from "vite";
import type * as Checks from "../src/checks/run-check.ts";
import type { Cell } from "../src/core/record/evidence.ts";
import { openSandbox } from "../src/local/sandbox/open.ts";
import { instruct, start, SUPERVISING, SUPERVISOR_SOURCE } from "../src/local/sandbox/supervise.ts";
import { findTools, supervisingPython } from "../src/local/sandbox/toolchain.ts";
import { temporaryFolder } from "../src/local/temporary-folder.ts";
import type { ProjectStore } from "../src/projects/contract.ts";
import type { Sandbox } from "../src/sandbox/contract.ts";
import { quantile } from "../src/core/quantile.ts";

const PROPOSALS = 5;
const TIMEOUT_MS = 500;
/** The sandbox starts its spare jails in this pause, as it would while a model writes. */
const PAUSE_MS = 300;

/** Each adds the numbers below n, and loops for ever where `loops` holds. */
const LANGUAGES = {
  python: {
    mainFile: "total.py",
    code: (loops: string) => `def total(n):\n    while ${loops}: pass\n    return sum(range(n))\n`,
  },
  javascript: {
    mainFile: "total.js",
    code: (loops: string) =>
      `function total(n) {\n  while (${loops});\n  return n * (n - 1) / 2;\n}\n`,
  },
};
const SHAPES = [
  { name: "one test, no loop", proposals: 1, tests: 1, loops: "n < 0" },
  { name: "one cell loops", proposals: PROPOSALS, tests: 30, loops: "n == 15" },
  { name: "one proposal loops", proposals: PROPOSALS, tests: 30, loops: "n > 0" },
  { name: "one cell loops", proposals: PROPOSALS, tests: 300, loops: "n == 15" },
  { name: "one proposal loops", proposals: PROPOSALS, tests: 300, loops: "n > 0" },
];

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: "string", default: "5" }, tests: { type: "string", default: "300" } },
});
const checks = join(import.meta.dirname, "../src/checks/run-check.ts");
const { runCheck } = (await runnerImport<typeof Checks>(checks)).module;
await using scratch = await temporaryFolder("jury-bench-");
const backend = await openSandbox({ dataDir: scratch.path });
const python = supervisingPython(await findTools());

/** The same supervisors and runners, as far ahead as the spare jails are, with nothing around them. */
function noSandbox(runs: number): Sandbox {
  const waiting = Array.from({ length: runs }, () => {
    const folder = mkdtempSync(join(scratch.path, "bare-"));
    for (const name of ["workspace", "tmp"]) mkdirSync(join(folder, name));
    const argv = [python, ...SUPERVISING, SUPERVISOR_SOURCE];
    return { folder, supervisor: start(argv, undefined, join(folder, "workspace")) };
  });
  return {
    run(command) {
      const next = waiting.pop();
      if (!next) throw new Error("A proposal took more than one run.");
      const run = { command, layerFolders: [], signal: new AbortController().signal };
      const standIns = { python3: [python], node: [process.execPath] };
      return instruct(next.supervisor, run, { folder: next.folder, standIns, layersToCopy: [] });
    },
  };
}

async function time(inner: Sandbox, language: keyof typeof LANGUAGES, shape: (typeof SHAPES)[0]) {
  const { mainFile, code } = LANGUAGES[language];
  const workspace = { language, mainFile, files: {}, limits: { timeoutMs: TIMEOUT_MS } };
  const tests = Array.from({ length: shape.tests }, (_, index) => {
    const [call, expected] = [`total(${index + 1})`, String(((index + 1) * index) / 2)];
    return { id: call, origin: "user" as const, body: { form: "call" as const, call, expected } };
  });
  let peakMb = 0;
  const sandbox: Sandbox = {
    async run(command) {
      const result = await inner.run(command);
      peakMb = Math.max(peakMb, result.peakMemoryMb);
      return result;
    },
  };
  await setTimeout(PAUSE_MS);
  const began = performance.now();
  const columns = Array.from({ length: shape.proposals }, async (_, index): Promise<Cell[]> => {
    const files = { [mainFile]: code(index === 0 ? shape.loops : `n < -${index}`) };
    const result = await runCheck(
      { type: "validate", workspace, files, tests, fresh: false, givesUp: true },
      { sandbox, projects: {} as ProjectStore },
    );
    if (result.type !== "validate") throw new Error(JSON.stringify(result));
    return Object.values(result.evidence.cells);
  });
  const cells = (await Promise.all(columns)).flat();
  return { ms: performance.now() - began, peakMb, cells };
}

const rows: object[] = [];
for (const language of ["python", "javascript"] as const) {
  if (positionals.length > 0 && !positionals.includes(language)) continue;
  for (const shape of SHAPES.filter(({ tests }) => tests <= Number(flags.tests))) {
    const [jailed, bare] = [[], []] as Awaited<ReturnType<typeof time>>[][];
    for (let round = 0; round < Number(flags.rounds); round++) {
      jailed.push(await time(backend, language, shape));
      bare.push(await time(noSandbox(shape.proposals), language, shape));
    }
    const [ms, bareMs] = [jailed, bare].map((runs) =>
      quantile(
        runs.map((run) => run.ms),
        0.5,
      ),
    );
    const count = (wanted: string) =>
      jailed[0].cells.filter(({ status }) => status === wanted).length;
    rows.push({
      language,
      shape: `${shape.proposals} × ${shape.tests}, ${shape.name}`,
      ms,
      bareMs,
      ratio: Number((ms / bareMs).toFixed(2)),
      peakMb: Math.max(...jailed.map((run) => run.peakMb)),
      passed: count("pass"),
      timedOut: count("timeout"),
      notRun: count("fault"),
    });
  }
}
console.log(`Backend: ${(await backend.status()).backend}`);
console.table(rows);
await backend.close();
