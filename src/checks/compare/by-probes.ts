import { partOf } from "../../core/patch/change.ts";
import { makePatch } from "../../core/patch/make-patch.ts";
import type { SpecOf } from "../../core/record/check.ts";
import type { BehaviourChange, Comparison } from "../../core/record/comparison.ts";
import type { Change } from "../../core/record/files.ts";
import { isReached } from "../../core/source/changed-code.ts";
import { WorkspaceFiles } from "../../projects/workspace-files.ts";
import type { CheckContext } from "../context.ts";
import { bodyOf } from "../probe/cells.ts";
import { type Exploration, explore, type Trial } from "../probe/explore.ts";
import { type Pin, pinOf, runPins, withPins } from "../probe/pin.ts";
import { cellsOf, differ, isAccident, isTelling, lookAlike } from "../probe/sight.ts";
import { sizeOf } from "../probe/smaller.ts";

const MOST_FOR_UNTESTED_LINES = 6;

/** Compares a change to a project with the original on variants of the project's own tests. */
export async function compareByProbes(
  spec: SpecOf<"compare">,
  context: CheckContext,
): Promise<(Comparison & { isWhole: boolean }) | undefined> {
  const [original, change]: [Change, Change] = [{ files: {} }, partOf(spec)];
  const { workspace, task = "", seeds: known, seed, secrets } = spec;
  const subject = {
    workspace,
    versions: [original, change],
    task,
    secrets,
    known,
    seed,
    isExact: true,
  };
  const exploration = await explore(subject, context);
  const marked = exploration?.marked[1];
  if (!exploration || !marked) return undefined;
  const { runner, trials, findings } = exploration;

  const pinned = ({ probe, sights: [before, after] }: Trial): Pin | undefined =>
    before &&
    after &&
    pinOf(runner, probe, after, differ(before, after, true) && lookAlike(before, after));
  const alike = trials.filter(
    ({ nearness, sights: [before, after] }) =>
      nearness === 2 && before && after && isTelling(before) && !differ(before, after, true),
  );
  const showing = findings.map(pinned);
  const covering = forUntestedLines(exploration).flatMap((trial) => pinned(trial) ?? []);
  const pins = [
    ...new Map([...covering, ...showing].flatMap((pin) => (pin ? [[pin.tag, pin]] : []))).values(),
  ];
  // A test that hangs on the original would keep the others from running there.
  const tellingPins = showing.filter(
    (pin, at): pin is Pin => pin !== undefined && findings[at]?.sights[0]?.kind !== "hangs",
  );
  const [passesAfter, passesBefore] = await Promise.all([
    runPins(runner, change, pins),
    runPins(runner, original, tellingPins),
  ]);
  const after = (pin: Pin): boolean | undefined =>
    passesAfter[pins.findIndex(({ tag }) => tag === pin.tag)];
  const isRefuted = (pin: Pin): boolean =>
    after(pin) === false || passesBefore[tellingPins.indexOf(pin)] === true;
  const offered = pins.filter((pin) => after(pin) && !isRefuted(pin));

  const moves = findings.flatMap(({ probe, sights: [before, now] }, at): BehaviourChange[] => {
    const pin = showing[at];
    if (!before || !now || (pin && isRefuted(pin))) return [];
    const test = pin && offered.includes(pin) ? pin.title : undefined;
    const cells = cellsOf(before, now);
    return [
      {
        path: probe.within.path,
        body: bodyOf(probe),
        ...cells,
        handled: !isAccident(before),
        test,
      },
    ];
  });
  const files = withPins(runner, change, offered);
  const delivered = await new WorkspaceFiles(context.projects, workspace, change).open(
    Object.keys(files),
  );
  const isPatchable =
    offered.length > 0 && Object.keys(files).every((path) => path in delivered.files);
  const isMoved = moves.some(({ handled }) => handled);
  const split = trials.filter(
    ({ sights: [before, now] }) => isMoved && before && now && differ(before, now, true),
  );
  const coverage = marked.coverage(
    new Set([...alike, ...split].flatMap(({ sights }) => sights[1]?.marks ?? [])),
  );
  return {
    inputs: alike.length + split.length,
    moves,
    reached: [],
    unreached: [],
    coverage,
    tests: isPatchable
      ? { patch: makePatch(delivered, { files }), count: offered.length }
      : undefined,
    isWhole: alike.length > 0 && marked.changed.every((code) => isReached(code, coverage)),
  };
}

/** The shortest inputs that between them run the changed statements which no call of the project's tests does. */
function forUntestedLines({ trials, marked: [, marked] }: Exploration): Trial[] {
  const changedIn = ({ sights }: Trial): number[] =>
    marked?.changedAmong(sights[1]?.marks ?? []) ?? [];
  const tested = new Set(trials.filter(({ isSeed }) => isSeed).flatMap(changedIn));
  const usable = trials.filter(({ sights: [, after] }) => after && isTelling(after));
  const chosen: Trial[] = [];
  for (const trial of usable.sort((a, b) => sizeOf(a.probe) - sizeOf(b.probe))) {
    if (chosen.length === MOST_FOR_UNTESTED_LINES || changedIn(trial).every((id) => tested.has(id)))
      continue;
    chosen.push(trial);
    for (const id of changedIn(trial)) tested.add(id);
  }
  return chosen;
}
