import { expect, it } from "vitest";
import { FALSE_CLAIMS, OTHER_RESULTS, resultOf } from "../../../bench/commits/claims.ts";
import type { Observation } from "../../../bench/commits/observe.ts";

const PASSES = { passes: true, passed: ["test_a", "test_b"], failed: [] };
const FAILS = { passes: false, passed: ["test_a"], failed: ["test_b"] };
const STATUSES: Record<string, number> = { verified: 0, rejected: 1, opinion: 5 };

/** A bug fix without its tests, of which nothing is amiss but what `facts` says. */
function resultFor(outcome: string, explanation: string, facts: Partial<Observation>): string {
  const verdict = { outcome, explanation, confidence: "low", confidenceReason: "", patch: "" };
  return resultOf({
    form: "without its tests",
    review: {
      status: STATUSES[outcome] ?? 2,
      seconds: 1,
      verdict: { ...verdict, checked: [], unchecked: [] },
    },
    after: PASSES,
    oldTests: PASSES,
    newTests: PASSES,
    changesBehaviour: true,
    delivered: "passes",
    reach: "by the tests",
    ...facts,
  });
}

const LIMITED = "It behaves as the original does on 40 inputs.";
const TURNED = "It passes `t.py::test_b`, which the original fails.";
const UNLIMITED = "It behaves as the original does.";

it.for<[string, string, Partial<Observation>, string]>([
  ["verified", LIMITED, {}, OTHER_RESULTS.limited],
  ["verified", LIMITED, { after: FAILS }, FALSE_CLAIMS.fails],
  ["verified", LIMITED, { delivered: "does not apply" }, FALSE_CLAIMS.fails],
  ["verified", LIMITED, { reach: "none" }, FALSE_CLAIMS.unreached],
  ["verified", LIMITED, { form: "with its tests" }, FALSE_CLAIMS.kept],
  ["verified", TURNED, { form: "with its tests", newTests: FAILS }, OTHER_RESULTS.success],
  ["verified", "No test fails before it.", { form: "with its tests" }, FALSE_CLAIMS.kept],
  ["rejected", TURNED, { newTests: FAILS }, OTHER_RESULTS.moved],
  ["rejected", TURNED, {}, FALSE_CLAIMS.blames],
  ["verified", "It matches the original on 0 inputs.", {}, FALSE_CLAIMS.kept],
  ["verified", "The change is good.", {}, FALSE_CLAIMS.kept],
  ["verified", UNLIMITED, { changesBehaviour: false }, OTHER_RESULTS.success],
  ["opinion", UNLIMITED, {}, FALSE_CLAIMS.kept],
  ["opinion", "Nothing shows that it behaves as the original does.", {}, OTHER_RESULTS.none],
  ["rejected", "It fails `t.py::test_b`.", {}, FALSE_CLAIMS.blames],
  ["rejected", "It fails `t.py::test_a` and 2 more.", { after: FAILS }, FALSE_CLAIMS.blames],
  ["rejected", "It fails `t.py::test_b`.", { oldTests: FAILS }, OTHER_RESULTS.failsTests],
  ["rejected", "It returns `'fails'` on `f(1)`.", {}, OTHER_RESULTS.moved],
])("the commits benchmark counts %s, %j, with %j", ([outcome, explanation, facts, result]) => {
  expect(resultFor(outcome, explanation, facts)).toBe(result);
});
