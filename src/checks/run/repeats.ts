import { writtenSource } from "../../core/source/show-test.ts";
import type { Report } from "../../languages/report.ts";
import type { Batch, Trial } from "./batch.ts";
import { canonical } from "../../languages/value.ts";

/** Up to this many runs each get a process, which varies what no seed does, such as a set's order. */
export const FRESH_RUNS = 20;
const REPEATING = { ms: 20_000, lostMs: 4000 };
/** Most chance results vary at once. Two shuffles of a pair agree 15 times once in 16,000. */
const OTHER_SEEDS = [2, 12];

/** A test that takes longer has drawn many times over, and is not worth 14 more runs. */
const CHEAP_MS = { user: 500, juror: 20 };

export interface Repeated extends Trial {
  /** Further runs. The body of each had its number as `run`, which a runner mixes into the seed. */
  repeats?: Report[];
}

type RunBatch = (batch: Batch) => Promise<Repeated[]>;

/**
 * Runs a batch, then repeats with other seeds each test that has `runs`, and each test that drew
 * a random number, since what one seed gives says nothing about the code.
 */
export async function withRepeats(batch: Batch, run: RunBatch): Promise<Repeated[]> {
  const trials = await run(batch);
  const repeat = async (chosen: Repeated[], times: number, how: Partial<Batch>): Promise<void> => {
    const turns = chosen.flatMap((trial) => Array.from({ length: times }, () => trial));
    const bodies = turns.map(({ body, repeats = [] }, index) => ({
      ...body,
      run: 1 + repeats.length + (index % times),
    }));
    const repeated = await run({ ...batch, shares: true, ...how, bodies });
    for (const [index, trial] of turns.entries()) {
      const report = repeated[index]?.report;
      if (report && report.ending !== "skipped") (trial.repeats ??= []).push(report);
    }
  };

  for (const trial of trials) {
    const { runs = 1 } = trial.body;
    if (trial.report.stage === "load" || trial.report.blocked) continue;
    await repeat([trial], runs - 1, { fresh: runs <= FRESH_RUNS, budget: REPEATING });
  }
  // A batch with a budget only probes, and what it finds is confirmed in one without.
  for (const times of batch.budget ? OTHER_SEEDS.slice(0, 1) : OTHER_SEEDS) {
    const doubtful = trials.filter(
      (trial) => trial.report.drew && !trial.body.runs && isOpenToDoubt(trial),
    );
    await repeat(doubtful, times, { fresh: false, budget: batch.budget ?? REPEATING });
  }
  return trials;
}

/** A written test may pass by luck with any values, so it is repeated until it fails. */
function isOpenToDoubt(trial: Repeated): boolean {
  if (writtenSource(trial.body) === undefined) return !varies(trial);
  const reports = [trial.report, ...(trial.repeats ?? [])];
  const hasPassed = reports.every(({ ending, exception }) => ending === "finished" && !exception);
  return hasPassed && trial.report.ms < CHEAP_MS[trial.body.isUsers ? "user" : "juror"];
}

export function varies({ report, repeats = [] }: Repeated): boolean {
  return repeats.some((other) => resultOf(other) !== resultOf(report));
}

function resultOf({ value, after, output, files, exception }: Report): string {
  return JSON.stringify([
    value && canonical(value),
    after?.map(canonical),
    output,
    files,
    exception?.types,
  ]);
}
