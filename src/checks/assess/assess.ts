import { seededRandom, shuffled } from "../../core/random.ts";
import type { ResultOf, SpecOf } from "../../core/record/check.ts";
import type { Cell } from "../../core/record/evidence.ts";
import type { PlantedFault } from "../../core/record/mutation.ts";
import { parses } from "../../core/source/definitions.ts";
import { type LineFault, possibleFaults } from "../../core/source/mutants.ts";
import { neededBy } from "../../core/source/reach.ts";
import { cellReader } from "../run/cell.ts";
import { runBatch } from "../run/run-batch.ts";
import { prepareWorkspace } from "../run/prepared-workspace.ts";
import type { CheckContext } from "../context.ts";
import { isRunnable } from "../../languages/language.ts";

/** Each costs a sandbox run, in which packages are imported anew. */
const MOST_FAULTS = { alone: 24, withPackages: 10 };
const AT_ONCE = 4;
/** A fault that makes a test this much slower has made it loop. */
const PATIENCE = { factor: 10, leastMs: 150 };
const NOT_RUN: Cell = { status: "fault", behaviour: {}, key: null, ms: 0 };

/** Runs tests on the user's code, then those that pass on copies with one fault each. */
export async function assess(
  spec: SpecOf<"assess">,
  context: CheckContext,
): Promise<ResultOf<"assess">> {
  const prepared = await prepareWorkspace(spec.workspace, context);
  const { source, workspace } = spec;
  const path = prepared.mainFile;
  const files = { [path]: source };
  const cellOf = cellReader(prepared, files);

  const first = await runBatch(prepared, { files, bodies: spec.tests.filter(isRunnable) });
  // The second run shows a test that wavers, and has no failing test's lines in its coverage.
  const bodies = first.filter((trial) => passes(cellOf(trial))).map(({ body }) => body);
  const second = await runBatch(prepared, { files, bodies, coverage: true });
  const steady = second.filter((trial) => passes(cellOf(trial)));
  const latest = new Map([...first, ...second].map((trial) => [trial.body, cellOf(trial)]));
  const cells = spec.tests.map((body) => (isRunnable(body) && latest.get(body)) || NOT_RUN);

  const needed = neededBy(workspace.language, source, spec.name);
  const isTested = (line: number): boolean =>
    needed.length === 0 || needed.some((each) => each.startLine <= line && line <= each.endLine);
  const linesOf = (field: "lines" | "covered"): Set<number> =>
    new Set(steady.flatMap(({ report }) => report[field]?.[path] ?? []).filter(isTested));
  const covered = linesOf("covered");
  const uncovered = linesOf("lines").difference(covered);

  const slowest = Math.max(0, ...steady.map(({ report }) => report.ms));
  const patience = Math.max(PATIENCE.leastMs, Math.ceil(slowest * PATIENCE.factor));
  const timeoutMs = Math.min(patience, prepared.limits.timeoutMs);
  const lines = source.split("\n");
  const plant = async ({ line, text }: LineFault): Promise<PlantedFault[]> => {
    const faulty = { [path]: lines.with(line - 1, text).join("\n") };
    if (!parses(workspace.language, faulty[path] ?? "")) return [];
    const trials = await runBatch(prepared, {
      files: faulty,
      bodies: uncovered.has(line) ? [] : steady.map(({ body }) => body),
      timeoutMs,
      budget: { ms: timeoutMs * steady.length, lostMs: timeoutMs },
    });
    if (trials.some(({ report }) => report.stage === "load")) return [];
    const caught = trials.some((trial) => /wrong|crash|timeout/.test(cellOf(trial).status));
    return [{ path, line, before: lines[line - 1]?.trim() ?? "", after: text.trim(), caught }];
  };

  const possible = possibleFaults(workspace.language, source).filter(({ line }) => isTested(line));
  const count = prepared.layers.length > 0 ? MOST_FAULTS.withPackages : MOST_FAULTS.alone;
  const waiting = spread(possible, spec.seed).slice(0, count);
  const faults: PlantedFault[] = [];
  while (waiting.length > 0) {
    faults.push(...(await Promise.all(waiting.splice(0, AT_ONCE).map(plant))).flat());
  }

  const sorted = (set: Set<number>): number[] => [...set].toSorted((a, b) => a - b);
  return {
    type: "assess",
    cells,
    coverage: [{ path, covered: sorted(covered), uncovered: sorted(uncovered) }],
    faults: faults.toSorted((a, b) => a.line - b.line),
  };
}

function passes({ status }: Cell): boolean {
  return status === "pass" || status === "ran";
}

/** In a seeded order, in which every line has one fault before any has two. */
function spread(faults: LineFault[], seed: number): LineFault[] {
  const byLine = Map.groupBy(shuffled(faults, seededRandom(seed)), ({ line }) => line);
  return [...byLine.values()]
    .flatMap((onLine) => [...onLine.entries()])
    .toSorted(([first], [second]) => first - second)
    .map(([, fault]) => fault);
}
