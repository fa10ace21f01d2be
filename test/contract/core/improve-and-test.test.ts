import { describe, expect, test } from "vitest";
import { answerWhy } from "../../../src/core/present/why.ts";
import { bySeat, python, tryCase } from "./try-case.ts";
import { slow } from "../../support/slow.ts";

const QUADRATIC = `def dedupe(items):
    seen = []
    for item in items:
        if item not in seen:
            seen.append(item)
    return seen`;
const LINEAR = "def dedupe(items):\n    return list(dict.fromkeys(items))";
const REORDERS = "def dedupe(items):\n    return sorted(set(items))";

const GRADE = `def grade(score):
    if score >= 90:
        result = "A"
    else:
        if score >= 50:
            result = "B"
        else:
            result = "F"
    return result`;
const FLAT = `def grade(score):
    if score >= 90:
        return "A"
    return "B" if score >= 50 else "F"`;
const OFF_BY_ONE =
  'def grade(score):\n    return "A" if score >= 90 else "B" if score > 50 else "F"';

describe("improve", () => {
  test(
    "a quadratic function is made fast, and neither a copy nor a faster wrong one wins",
    slow,
    async () => {
      const { verdict, code, state } = await tryCase(
        { task: `Make this faster.\n${python(QUADRATIC)}`, preset: "quick" },
        {
          propose: bySeat(python(REORDERS), python(QUADRATIC), python(LINEAR)),
          tests: python("assert dedupe([1, 1, 2]) == [7]"),
        },
      );
      expect(state.opening.intake).toMatchObject({ kind: "improve", goal: "speed" });
      expect(verdict).toMatchObject({ outcome: "supported", confidence: "medium", moves: [] });
      expect(code).toContain("fromkeys");
      const [gain] = verdict.improvement.gains;
      expect(gain.unit).toBe("ms");
      expect(gain.after).toBeLessThan(gain.before);
      expect(verdict.explanation).toMatch(/P\d lost because it is the original, unchanged/);
      expect(verdict.explanation).toMatch(/lost because it returns .* where the original returns/);
    },
  );

  test("a refactor that changes one edge case loses, and its author is shown the input", async () => {
    const { verdict, code, calls, state } = await tryCase(
      { task: `Refactor this.\n${python(GRADE)}`, tests: ['assert grade(95) == "A"'] },
      { propose: bySeat(python(OFF_BY_ONE), python(OFF_BY_ONE), python(FLAT)) },
    );
    expect(verdict.outcome).toBe("verified");
    expect(code.trim()).toBe(FLAT);
    expect(verdict.improvement.gains[0]).toEqual({ unit: "lines", before: 9, after: 4 });
    expect(calls.find(({ turn }) => turn === "revise").prompt).toMatch(
      /grade\(50\)[^]*The original code returns 'B'/,
    );

    const loser = [...state.proposals.values()].find(({ author }) => author === "developer-1");
    const answer = answerWhy(state, `Why did ${loser.id} lose?`);
    expect(answerWhy(state, "What about the second one?")).toBe(answerWhy(state, "What about P2?"));
    const [, testId] = /#test-(T\d+)/.exec(answer);
    expect(answer).toContain(`(/cases/case_test#proposal-${loser.id}) lost because it returns`);
    expect(state.tests.get(testId).body.call).toBe("grade(50)");
  });

  test("when nothing beats the original, the verdict says so", async () => {
    const { verdict } = await tryCase(
      { task: `Refactor this.\n${python(FLAT)}`, preset: "quick" },
      { propose: bySeat(python(FLAT), python(GRADE), python(FLAT)) },
    );
    expect(verdict.outcome).toBe("rejected");
    expect(verdict.explanation).toMatch(/^Nothing beat the original/);
  });
});

describe("review, with no model", () => {
  const review = (code) =>
    tryCase(
      { task: "", kind: "review", files: { "grade.py": `${GRADE}\n` }, candidates: [{ code }] },
      {},
      { seated: false },
    );

  test("lists the smallest input whose behaviour moved", async () => {
    const { verdict } = await review(OFF_BY_ONE);
    expect(verdict.outcome).toBe("rejected");
    expect(verdict.moves[0]).toMatchObject({
      body: { call: "grade(50)" },
      before: { behaviour: { value: "'B'" } },
      after: { behaviour: { value: "'F'" } },
    });
  });

  test("sees an added type check, which turns away 1 for True", async () => {
    const body = "    return 10 if express else 4\n";
    const guard = "    if not isinstance(express, bool):\n        return 0\n";
    const { verdict } = await tryCase(
      {
        task: "",
        kind: "review",
        files: { "fee.py": `def fee(express):\n${body}` },
        tests: ["assert fee(True) == 10"],
        candidates: [{ code: `def fee(express):\n${guard}${body}` }],
      },
      {},
      { seated: false },
    );
    expect(verdict.moves[0].body.call).toMatch(/^fee\([01]\)$/);
  });

  test("supports a change that moves nothing", async () => {
    const { verdict } = await review(FLAT);
    expect(verdict).toMatchObject({ outcome: "supported", confidence: "medium", moves: [] });
  });
});

describe("write tests", () => {
  const suite = (...pairs) =>
    python(pairs.map(([score, letter]) => `assert grade(${score}) == "${letter}"`).join("\n"));

  test("the suite that catches most wins, is strengthened, and a failing test is a possible bug", async () => {
    const { verdict, calls } = await tryCase(
      { task: `Write tests for this.\n${python(GRADE)}`, preset: "quick" },
      {
        propose: bySeat(
          suite([95, "A"]),
          suite([95, "A"], [70, "B"], [10, "F"]),
          suite([95, "A"], [101, "invalid"]),
        ),
        revise: suite([90, "A"], [89, "B"], [50, "B"], [49, "F"]),
      },
    );
    expect(calls.find(({ turn }) => turn === "revise").prompt).toContain("score >= 90");
    expect(verdict.outcome).toBe("supported");
    const { faults, linesCovered, lines, possibleBugs } = verdict.strength;
    expect(faults.length).toBeGreaterThan(4);
    expect(faults.filter(({ caught }) => !caught)).toEqual([]);
    expect(linesCovered).toBe(lines);
    expect(possibleBugs).toEqual([
      { test: 'assert grade(101) == "invalid"', shown: "returns 'A'" },
    ]);
    const [[path, file]] = Object.entries(verdict.files);
    expect(path).toMatch(/^test_\w+\.py$/);
    expect(file.match(/^def test_grade_/gm)).toHaveLength(7);
  });

  test("tests that all fail are not returned as a suite", async () => {
    const { verdict } = await tryCase(
      { task: `Write tests for this.\n${python(GRADE)}`, preset: "quick" },
      { propose: suite([95, "Z"]) },
    );
    expect(verdict.outcome).toBe("rejected");
    expect(verdict.strength.possibleBugs).toHaveLength(1);
  });
});
