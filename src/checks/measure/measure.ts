import { seededRandom } from "../../core/random.ts";
import { compose, partOf } from "../../core/patch/change.ts";
import type { ResultOf, SpecOf } from "../../core/record/check.ts";
import type { Change } from "../../core/record/files.ts";
import { bulkOf } from "../../core/source/bulk.ts";
import { languageOf } from "../../languages/index.ts";
import { runBatch } from "../run/run-batch.ts";
import { type Trial } from "../run/batch.ts";
import { prepareWorkspace, type PreparedWorkspace } from "../run/prepared-workspace.ts";
import { childrenOf, numberIn } from "../../languages/value.ts";
import type { CheckContext } from "../context.ts";
import { bodyOf, textOf } from "../search/seeds.ts";
import { type Growth, growthsOf } from "./growth.ts";
import { knownInputs, subjectsOf } from "../compare/subjects.ts";

type Unit = "ms" | "kb";
type Figures = (number | null)[];

/** The original is grown until a call takes this long, which is well above the noise. */
const ENOUGH_MS = 20;
/** Below this at every size, growing the arguments did not make the code work harder. */
const IDLE_MS = 1;
const POINTS = 5;
const SCOUTING = { timeoutMs: 1000, budget: { ms: 2000, lostMs: 1000 } };
/** Of the goal's own figure. There are more when a proposal is near the edge of the noise. */
const ROUNDS = { usual: 3, close: 7 };
const CLOSE = { from: 1.15, to: 2 };
/** On a slow machine, rounds after the second stop here. */
const DEADLINE_MS = 8000;

/** Runs one version of the code once at each size. */
interface Course {
  scale: string;
  sizes: number[];
  run(change: Change, unit: Unit): Promise<Figures>;
}

/** Measures the original and the proposals in turns, so that a busy machine slows all alike. */
export async function measure(
  spec: SpecOf<"measure">,
  context: CheckContext,
): Promise<ResultOf<"measure">> {
  const { goal, proposals, workspace } = spec;
  const course = goal === "clarity" ? null : await chooseCourse(spec, context);
  const taken = course ? await takeTurns(course, spec) : [];

  const sizes = course?.sizes ?? [];
  const runs = proposals.map(({ id, files, removed }, index) => {
    const medians = (unit: Unit): Figures =>
      sizes.map((_, at) => median(taken[index]?.[unit].map((round) => round[at] ?? null) ?? []));
    const bulks = Object.entries(compose(proposals[0] ?? { files }, { files, removed }).files).map(
      ([path, source]) => bulkOf(languageOf(path) ?? workspace.language, source),
    );
    const lines = bulks.reduce((sum, bulk) => sum + bulk.lines, 0);
    const nesting = Math.max(0, ...bulks.map((bulk) => bulk.nesting));
    return [id, { ms: medians("ms"), kb: medians("kb"), lines, nesting }] as const;
  });
  return { type: "measure", scale: course?.scale ?? "", sizes, runs: Object.fromEntries(runs) };
}

/** For each proposal, the figures of every round. */
async function takeTurns(
  course: Course,
  { goal, proposals }: SpecOf<"measure">,
): Promise<Record<Unit, Figures[]>[]> {
  const runners = proposals.map((proposal) => ({
    change: partOf(proposal),
    ms: [] as Figures[],
    kb: [] as Figures[],
  }));
  const [own, other]: [Unit, Unit] = goal === "speed" ? ["ms", "kb"] : ["kb", "ms"];
  const round = async (unit: Unit, order: typeof runners): Promise<void> => {
    for (const runner of order) runner[unit].push(await course.run(runner.change, unit));
  };
  const isClose = (): boolean => {
    const [before, ...afters] = runners.map((each) =>
      median(each[own].map((all) => all.at(-1) ?? null)),
    );
    const ratios = afters.map((after) => (before && after ? before / after : 0));
    return ratios.some((ratio) => ratio > CLOSE.from && ratio < CLOSE.to);
  };

  const deadline = Date.now() + DEADLINE_MS;
  for (let done = 0; done < (isClose() ? ROUNDS.close : ROUNDS.usual); done++) {
    await round(own, done % 2 === 0 ? runners : runners.toReversed());
    if (done > 0 && Date.now() > deadline) break;
  }
  await round(other, runners);
  return runners;
}

async function chooseCourse(
  spec: SpecOf<"measure">,
  context: CheckContext,
): Promise<Course | null> {
  const opened = await prepareWorkspace(spec.workspace, context);
  const [original, ...rivals] = spec.proposals.map(({ files }) => files);
  const prepared = { ...opened, files: { ...opened.files, ...original } };
  const paths = Object.keys(original ?? {}).filter((path) =>
    prepared.language.sourcePath.test(path),
  );
  const mainFile = paths.includes(prepared.mainFile)
    ? prepared.mainFile
    : (paths[0] ?? prepared.mainFile);
  const tests = mainFile === prepared.mainFile ? spec.seeds : [];
  const changed = { ...prepared, mainFile };

  const subjects = await subjectsOf(changed, rivals, tests, seededRandom(spec.seed));
  const seeded = subjects.filter(({ seeds }) => seeds.length > 0);
  const outermost = seeded.filter(({ isHelper }) => !isHelper);
  const signatures = prepared.language.signatures(prepared.files[mainFile] ?? "");
  const growths = (outermost.length > 0 ? outermost : seeded).slice(0, 3).map(({ name, seeds }) => {
    const names = signatures
      .find((each) => each.name === name)
      ?.parameters?.map((each) => each.name);
    // The longest is the least likely to be an edge case, such as an empty list.
    const longest = seeds.toSorted((a, b) => textOf(b).length - textOf(a).length);
    return longest.slice(0, 1).flatMap((seed) => growthsOf(seed, names ?? [], prepared.language));
  });
  const byArguments = growths.flatMap((each) => each.slice(0, -1));
  const byCalls = growths.flatMap((each) => each.slice(-1));
  return (
    (await steepest(changed, byArguments)) ??
    (await steepest(changed, byCalls)) ??
    onKnownInputs(prepared, spec)
  );
}

/** The growth on which the original is slow soonest. */
async function steepest(prepared: PreparedWorkspace, growths: Growth[]): Promise<Course | null> {
  const bodies = growths.map((growth) => growth.probe("ms", growth.sizes, ENOUGH_MS));
  const trials = await runBatch(prepared, { ...SCOUTING, files: {}, bodies });
  const [best] = growths
    .map((growth, index) => {
      const figures = figuresIn(trials[index]);
      const sizes = growth.sizes.slice(0, figures.length).slice(-POINTS);
      const [ms = 0, size = 1] = [figures.at(-1), sizes.at(-1)];
      return { growth, sizes, ms, slope: ms / size };
    })
    .filter(({ ms }) => ms >= IDLE_MS)
    .toSorted((first, second) => second.slope - first.slope);
  if (!best) return null;

  const { growth, sizes } = best;
  // Each call is a test of its own, on newly loaded code. Where a runner keeps state between
  // tests, the largest size goes first, so that no cache has been filled for it.
  const run = async (change: Change, unit: Unit): Promise<Figures> => {
    const timeoutMs = Math.ceil(Math.max(500, best.ms * (unit === "kb" ? 60 : 10)));
    const calls = sizes.toReversed().map((size) => growth.probe(unit, [size], 0));
    const budget = { ms: 4 * timeoutMs, lostMs: 2 * timeoutMs };
    const done = await runBatch(prepared, { ...change, bodies: calls, timeoutMs, budget });
    return done.map((trial) => figuresIn(trial)[0] ?? null).toReversed();
  };
  return { scale: growth.scale, sizes, run };
}

/** For programs, and for languages whose inputs cannot be grown. */
function onKnownInputs(prepared: PreparedWorkspace, { seeds }: SpecOf<"measure">): Course {
  const known = knownInputs(seeds.length > 0 ? seeds : [{ form: "program", stdin: "" }]);
  const bodies = known.slice(0, POINTS).map(bodyOf);
  const run = async (change: Change, unit: Unit): Promise<Figures> => {
    const reports = (await runBatch(prepared, { ...change, bodies })).map(({ report }) => report);
    const hitLimit = reports.some(({ ending }) => ending !== "finished");
    if (hitLimit || reports.every(({ exception }) => exception)) return [null];
    if (unit === "ms") return [reports.reduce((sum, { ms }) => sum + ms, 0)];
    return [Math.max(...reports.map(({ peakMb = 0 }) => peakMb * 1024)) || null];
  };
  return { scale: "the number of known inputs", sizes: [bodies.length], run };
}

function figuresIn(trial: Trial | undefined): number[] {
  const value = trial?.report.value;
  return value ? childrenOf(value).flatMap((figure) => numberIn(figure) ?? []) : [];
}

/** To three digits, and the lower of two. A run that hit a limit counts as the slowest. */
function median(figures: Figures): number | null {
  const sorted = figures.map((figure) => figure ?? Infinity).toSorted((a, b) => a - b);
  const middle = sorted[Math.floor((sorted.length - 1) / 2)] ?? Infinity;
  return middle === Infinity ? null : Number(middle.toPrecision(3));
}
