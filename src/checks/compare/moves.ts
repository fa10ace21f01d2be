import type { Random } from "../../core/random.ts";
import type { Change } from "../../core/record/files.ts";
import type { BehaviourChange } from "../../core/record/comparison.ts";
import type { PreparedWorkspace } from "../run/prepared-workspace.ts";
import { isOpaque } from "../../languages/value.ts";
import { type Conduct, conductsOf, type How } from "../search/conduct.ts";
import { FOREIGN } from "../search/domain.ts";
import type { InputSpace } from "../search/input-space.ts";
import { bodyOf, type Input, textOf } from "../search/seeds.ts";
import { shrink, sizeOf } from "../search/shrink.ts";
import { alike, failed } from "../search/split.ts";
import { isExactlyAlike } from "./exactly-alike.ts";
import type { Idioms } from "../../languages/idioms.ts";

const PROBING = { timeoutMs: 100, shares: true, budget: { ms: 2000, lostMs: 600 } };
const MOST_FOR_EACH_NAME = 5;
const MOST_MOVES = 12;
/** A coin that is tossed this often seldom falls the same way each time. */
const REPEATS = 8;

interface Inputs {
  known: Input[];
  /** Each group has a budget of its own, so inputs that loop in one leave the others their turn. */
  generated: Input[][];
  space: InputSpace;
  nameOf: (input: Input) => string;
}

interface Pair {
  input: Input;
  before: Conduct;
  after: Conduct;
}

/** `handled` has the names of the definitions that both versions were seen to run. */
export async function findMoves(
  prepared: PreparedWorkspace,
  change: Change,
  random: Random,
  { known, generated, space, nameOf }: Inputs,
): Promise<{ inputs: Input[]; moves: BehaviourChange[]; handled: Set<string> }> {
  const differs = (pair: Pair): boolean => differsIn(prepared.language.idioms, pair);
  const observe = async (inputs: Input[], how: How): Promise<Pair[]> => {
    const befores = await conductsOf(prepared, { files: {} }, inputs, how);
    const finished = inputs.flatMap((input, index) => {
      const before = befores[index];
      return before && isKnown(before) && before.cell.status !== "timeout" ? { input, before } : [];
    });
    const again = finished.map(({ input }) => input);
    const afters = await conductsOf(prepared, change, again, how);
    return finished.flatMap((pair, index) => {
      const after = afters[index];
      return after && isKnown(after) ? { ...pair, after } : [];
    });
  };
  const sortOf = ({ input, before, after }: Pair): string =>
    [nameOf(input), outcomeOf(before), outcomeOf(after)].join();

  const batches = [observe(known, {}), ...generated.map((inputs) => observe(inputs, PROBING))];
  const pairs = distinct((await Promise.all(batches)).flat()).toSorted(byWeight);
  const sorts = [...Map.groupBy(pairs.filter(differs), sortOf).values()];
  // The largest of a sort may shrink to another edge than the smallest is at.
  const ends = [...sorts.map((sort) => sort[0]), ...sorts.map((sort) => sort.at(-1))];
  const found = distinct(ends.filter((pair) => pair !== undefined)).slice(0, MOST_MOVES);
  const shrunk = await shrink(found, random, {
    observe: async (inputs) => (await observe(inputs, PROBING)).filter(differs),
    allows: (input, from) => space.distance(input) < FOREIGN || space.distance(from) === FOREIGN,
    isSame: (first, second) => sortOf(first) === sortOf(second),
  });

  // Shrinking can wander onto an input whose value is random, so what it began with stands by.
  const edges = new Map(shrunk.map((pair) => [sortOf(pair) + sizeOf(pair.input).toFixed(3), pair]));
  let moved = await repeatable([...edges.values()], observe, differs);
  const lost = found.filter(
    (pair) => !shrunk.includes(pair) && !moved.some((each) => sortOf(each) === sortOf(pair)),
  );
  moved = [...moved, ...(await repeatable(lost, observe, differs))].toSorted(byWeight);

  const evidence = pairs.filter((pair) => {
    if (!isHandled(pair.before)) return false;
    if (!differs(pair)) return pair.before.cell.key !== null;
    return moved.some((each) => sortOf(each) === sortOf(pair));
  });
  const byName = [...Map.groupBy(moved, ({ input }) => nameOf(input)).values()];
  const listed = byName.flatMap((own) => own.slice(0, MOST_FOR_EACH_NAME)).toSorted(byWeight);
  return {
    inputs: evidence.map(({ input }) => input),
    handled: new Set(evidence.map(({ input }) => nameOf(input))),
    moves: listed.map(({ input, before, after }) => ({
      path: prepared.mainFile,
      body: bodyOf(input),
      before: before.cell,
      after: after.cell,
      handled: isHandled(before),
    })),
  };
}

/** Those that both versions repeat: many times in one process, then alone with the full time-out. */
async function repeatable(
  pairs: Pair[],
  observe: (inputs: Input[], how: How) => Promise<Pair[]>,
  differs: (pair: Pair) => boolean,
): Promise<Pair[]> {
  const isCheap = ({ input, after }: Pair): boolean =>
    after.cell.status !== "timeout" && bodyOf(input).form !== "program";
  const inputsOf = (some: Pair[]): Input[] => some.map(({ input }) => input);
  const repeats = inputsOf(pairs.filter(isCheap)).flatMap((input) =>
    Array<Input>(REPEATS).fill(input),
  );
  const [hung] = pairs.filter(({ after }) => after.cell.status === "timeout");
  const tried = pairs.filter((pair) => pair === hung || pair.after.cell.status !== "timeout");
  const [together, alone] = await Promise.all([
    observe(repeats, PROBING),
    observe(inputsOf(tried), { fresh: true }),
  ]);
  const isRepeat = (pair: Pair, rerun: Pair): boolean =>
    differs(rerun) &&
    (["before", "after"] as const).every(
      (side) =>
        wordsOf(pair[side]) === wordsOf(rerun[side]) &&
        pair[side].cell.key === rerun[side].cell.key &&
        pair[side].cell.status === rerun[side].cell.status,
    );
  return tried.filter((pair) => {
    const reruns = [...together, ...alone].filter(({ input }) => input === pair.input);
    return reruns.length > 0 && reruns.every((rerun) => isRepeat(pair, rerun));
  });
}

/** What an error that the code meant to raise says. */
function wordsOf({ cell: { behaviour } }: Conduct): string | undefined {
  return behaviour.exception?.deliberate ? behaviour.exception.message : undefined;
}

function distinct(pairs: Pair[]): Pair[] {
  return [...new Map(pairs.map((pair) => [textOf(pair.input), pair])).values()];
}

function byWeight(first: Pair, second: Pair): number {
  const size = ({ input }: Pair): number => sizeOf(input) || textOf(input).length;
  const handled = Number(isHandled(second.before)) - Number(isHandled(first.before));
  return handled || size(first) - size(second);
}

function isKnown({ cell: { status } }: Conduct): boolean {
  return status !== "fault" && status !== "blocked";
}

function isHandled(conduct: Conduct): boolean {
  return !failed(conduct) || conduct.cell.behaviour.exception?.deliberate === true;
}

function outcomeOf({ cell }: Conduct): string {
  const { exception, arguments: changed, output } = cell.behaviour;
  if (exception) return `${exception.type} ${exception.deliberate}`;
  return `${cell.status} ${changed !== undefined} ${output !== undefined}`;
}

/** Two accidents are no difference, and nor are two values that cannot be compared. */
function differsIn(idioms: Idioms | undefined, { before, after }: Pair): boolean {
  if (failed(before) && failed(after)) {
    if (!isHandled(before)) return false;
    return before.cell.key !== after.cell.key || !isExactlyAlike(before, after, idioms);
  }
  if ([before, after].every(({ value }) => value && isOpaque(value))) return false;
  if (!alike(before, after)) return true;
  return before.cell.key !== null && !isExactlyAlike(before, after, idioms);
}
