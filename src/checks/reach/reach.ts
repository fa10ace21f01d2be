import { partOf } from "../../core/patch/change.ts";
import type { ResultOf, SpecOf } from "../../core/record/check.ts";
import type { Cell } from "../../core/record/evidence.ts";
import type { Test } from "../../core/record/test.ts";
import { changedCode } from "../../core/source/changed-code.ts";
import type { CheckContext } from "../context.ts";
import { isRunnable } from "../../languages/language.ts";
import { evidenceOn, sightBySnippets } from "./by-snippets.ts";
import { sightBySuite } from "./by-suite.ts";
import { danglingImports } from "./dangling.ts";
import { NOT_SEEN } from "./sighting.ts";

const FAILURES = new Set<Cell["status"] | undefined>(["wrong", "crash", "timeout"]);

/** Finds whether the tests that a change passes run its code, and which of them fail without it. */
export async function reach(
  spec: SpecOf<"reach">,
  context: CheckContext,
): Promise<ResultOf<"reach">> {
  const { workspace } = spec;
  const change = partOf(spec);
  const changed = changedCode(spec.before, change);
  const tests = spec.tests.filter(({ body }) => isRunnable(body));
  const usesSuite = tests.length < spec.tests.length && changed.length > 0;
  const isOwn = ({ origin }: Test): boolean => origin === "user";
  const [own, others] = [tests.filter(isOwn), tests.filter((test) => !isOwn(test))];

  const [bySuite, byOwn, byOthers, before, dangling] = await Promise.all([
    usesSuite ? sightBySuite(spec, changed, context) : NOT_SEEN,
    sightBySnippets({ workspace, tests: own, context }, change, changed),
    sightBySnippets({ workspace, tests: others, context }, change, changed),
    tests.length > 0 ? evidenceOn({ workspace, tests, context }, { files: {} }) : undefined,
    danglingImports(spec, context),
  ]);
  const failedBefore = tests.filter(({ id }) => FAILURES.has(before?.cells[id]?.status));
  const isOwnReach = bySuite.isReached || byOwn.isReached || failedBefore.some(isOwn);
  const isOtherReach = byOthers.isReached || failedBefore.length > 0;
  const sightings = [bySuite, byOwn, byOthers];
  return {
    type: "reach",
    by: isOwnReach ? "own" : (isOtherReach && "jurors") || null,
    coverage: sightings.flatMap(({ coverage }) => coverage),
    isPartial: sightings.some(({ isPartial }) => isPartial),
    failedBefore: failedBefore.map(({ id }) => id),
    dangling,
    alwaysEqual: bySuite.alwaysEqual,
  };
}
