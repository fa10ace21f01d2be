import { describe, expect, test } from "vitest";
import { rankOf } from "../../../src/core/case/results.ts";
import { eventsFromAction } from "../../../src/core/events/from-user.ts";
import { bySeat, fault, picks, python, tryCase } from "./try-case.ts";

const task =
  "Write a Python function is_leap(year) for the Gregorian calendar. is_leap(2024) gives True.";
const RIGHT = python(
  "def is_leap(year):\n    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)",
);
const ALSO_RIGHT = python(
  "import calendar\n\ndef is_leap(year):\n    return calendar.isleap(year)",
);
const NAIVE = python("def is_leap(year):\n    return year % 4 == 0");
const ALSO_NAIVE = python("def is_leap(year):\n    return not year % 4");
const FAILING = python("def is_leap(year):\n    return year % 4 == 1");

/** A juror who knows the calendar. */
const knowing = (call) => {
  const year = Number(/is_leap\((-?\d+)\)\n```/.exec(call.prompt)[1]);
  const leap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  return picks(leap ? "returns True" : "returns False")(call);
};

describe("the debate", () => {
  test("one right dissenter beats a wrong majority", async () => {
    const { verdict, code, state } = await tryCase(
      { task, preset: "quick" },
      { propose: bySeat(NAIVE, ALSO_NAIVE, RIGHT), tests: python("is_leap(1900)"), rule: knowing },
    );
    expect(verdict.outcome).toBe("verified");
    expect(code).toContain("year % 400");
    expect([...state.rulings.values()][0][0]).toMatchObject({
      standing: "upheld",
      wanted: { shown: "returns False" },
    });
    expect(verdict.explanation).toMatch(
      /lost because (it|each) returns `True` on `is_leap\(\d+\)`/,
    );
  });

  test.each([
    [FAILING, "returns `False` on `is_leap(2024)`, where right code returns `True`."],
    [
      python("def is_leap(year):\n    return True"),
      "fails `for year in [2025]: assert not is_leap(year)`",
    ],
  ])("a loss is told by a single call where one shows it: %#", async (loser, told) => {
    const tests = ["for year in [2025]:\n    assert not is_leap(year)"];
    const { verdict } = await tryCase(
      { task, tests, preset: "quick" },
      { propose: bySeat(loser, RIGHT, RIGHT), tests: "None." },
    );
    expect(verdict.explanation).toContain(`lost because it ${told}`);
  });

  test("a wrong juror's test is struck, and disqualifies nobody", async () => {
    const { verdict, state, calls } = await tryCase(
      { task },
      {
        propose: bySeat(RIGHT, ALSO_RIGHT, RIGHT),
        tests: python("assert is_leap(1900) == True\nassert is_leap(2000) == True"),
        rule: knowing,
      },
    );
    expect([...state.tests.values()].map((each) => rankOf(state, each))).toEqual([
      "required",
      "struck",
      "open",
    ]);
    expect(verdict).toMatchObject({ outcome: "verified", confidence: "high" });
    expect(calls.filter(({ turn }) => turn === "revise")).toEqual([]);
  });

  test("a revision mends the real failure that its author was shown", async () => {
    const { verdict, state, calls } = await tryCase(
      { task, preset: "quick" },
      { propose: FAILING, revise: RIGHT },
    );
    expect(calls.find(({ turn }) => turn === "revise").prompt).toContain(
      "It returns False. Right code returns True.",
    );
    expect(verdict.outcome).toBe("verified");
    expect(state.proposals.get(verdict.proposalId).parent).toMatch(/^P[123]$/);
  });

  test("the reviewer breaks a unanimous wrong answer", async () => {
    const { verdict, code, state } = await tryCase(
      { task },
      {
        propose: NAIVE,
        object: `It forgets centuries.\n${python("assert is_leap(1900) == False")}`,
        rule: knowing,
        revise: RIGHT,
      },
    );
    expect(state.objections).toMatchObject([
      { seat: "reviewer-1", claim: "It forgets centuries.", testIds: ["T2"] },
    ]);
    expect(verdict.outcome).toBe("verified");
    expect(code).toContain("year % 400");
  });

  test("a developer's dispute has an upheld test heard again, with the argument", async () => {
    const rule = (call) =>
      call.prompt.includes("DISPUTE") ? knowing(call) : picks("returns True")(call);
    const { verdict, state } = await tryCase(
      { task },
      {
        propose: RIGHT,
        tests: python("assert is_leap(1900) == True"),
        rule,
        revise: "DISPUTE: 1900 is a century that 400 does not divide.",
      },
    );
    expect(state.rulings.get("T2").map(({ standing }) => standing)).toEqual(["upheld", "struck"]);
    expect(verdict.outcome).toBe("verified");
  });

  test("a small model's taste for a position settles nothing", async () => {
    const { state } = await tryCase(
      { task, preset: "quick" },
      {
        propose: bySeat(NAIVE, RIGHT, RIGHT),
        tests: python("is_leap(1900)"),
        rule: { text: "Answer: A", odds: { A: 0.97, B: 0.03 } },
      },
      { small: true },
    );
    expect([...state.rulings.values()].flat().map(({ standing }) => standing)).toEqual(["open"]);
    expect(state.verdict).toMatchObject({ outcome: "verified", confidence: "low" });
    expect(state.verdict.dissent).toMatchObject([{ seat: "developer-1" }]);
  });
});

test.each([
  ["quick", true, false],
  ["quick", false, true],
  ["standard", true, true],
])("with %s and small: %s, the winner is described: %s", async (preset, small, isDescribed) => {
  const script = { propose: RIGHT, tests: "None.", explain: "It counts centuries." };
  const { verdict } = await tryCase({ task, preset }, script, { small });
  expect(verdict.explanation).toContain("passes your test");
  expect(verdict.explanation.includes("It counts centuries.")).toBe(isDescribed);
});

describe("who sees what", () => {
  test("proposals are blind, the first is written without the plan, and ballots name no author", async () => {
    const { calls, verdict, code } = await tryCase(
      { task },
      {
        plan: "1. Use the rule of four hundred.",
        propose: bySeat(RIGHT, ALSO_RIGHT, RIGHT),
        tests: python("assert is_leap(2023) == False"),
        vote: (call) =>
          call.seat === "tester-1"
            ? "Hard to say."
            : picks(call.seat === "developer-1" ? "year % 400" : "calendar.isleap")(call),
      },
    );
    const blind = calls.filter(({ turn }) => turn === "propose" || turn === "tests");
    expect(blind.filter(({ prompt }) => /isleap|% 400|2023/.test(prompt))).toEqual([]);
    expect(
      blind.filter(({ prompt }) => !prompt.includes("four hundred")).map(({ seat }) => seat),
    ).toEqual(["developer-1", "tester-1"]);

    const votes = calls.filter(({ turn }) => turn === "vote");
    expect(votes.filter(({ prompt }) => /developer-\d|\bP\d/.test(prompt))).toEqual([]);
    const shownFirst = votes.filter((call) => picks("calendar.isleap")(call).endsWith("A"));
    expect([shownFirst.length, votes.length]).toEqual([3, 6]);
    expect(code).toContain("calendar");
    expect(verdict.tally.map((line) => line.votes)).toEqual([4, 1, 1]);
    expect(verdict.tally).toContainEqual({ proposalId: null, votes: 1 });
    expect(verdict.dissent.map(({ seat }) => seat)).toEqual(["developer-1"]);
  });

  test("where the user names nothing, the first proposal names the function for all", async () => {
    const { verdict, calls, state } = await tryCase(
      {
        task: "Write a Python function that tells whether a year is a leap year.",
        preset: "quick",
      },
      {
        propose: bySeat(RIGHT, RIGHT.replace("is_leap", "leap"), RIGHT),
        tests: python("assert is_leap(2024) == True"),
      },
    );
    expect(calls.find(({ turn }) => turn === "tests").prompt).toContain("`is_leap`");
    expect(state.evidence.size).toBe(1);
    expect(verdict.outcome).toBe("supported");
  });
});

describe("a case goes on", () => {
  test("past one juror's error and another's unreadable reply", async () => {
    const { verdict, calls } = await tryCase(
      { task },
      { propose: bySeat(fault("stalled"), "Let me think.", RIGHT) },
    );
    expect(verdict.outcome).toBe("verified");
    expect(verdict.unchecked).toContain("developer-1 could not answer. stalled. Mend it.");
    expect(calls.filter(({ seat }) => seat === "developer-1")).toHaveLength(1);
  });

  test("with twelve seats, equal answers running once", async () => {
    const { state, verdict } = await tryCase({ task, preset: "twelve" }, { propose: RIGHT });
    expect(state.seats).toHaveLength(12);
    expect(state.proposals.size).toBe(7);
    expect(
      [...state.checks.values()].filter(({ type, fresh }) => type === "validate" && !fresh),
    ).toHaveLength(1);
    expect(verdict.outcome).toBe("verified");
  });

  test.each([{ calls: 2 }, { tokens: 200 }])("no further than its budget of %o", async (budget) => {
    const { verdict, calls } = await tryCase({ task, budget }, { propose: RIGHT });
    expect(calls.length).toBeLessThanOrEqual(budget.calls ?? 3);
    expect(verdict.outcome).toBe("verified");
    expect(verdict.unchecked.join()).toContain("ran out");
  });

  test("with a test and a proposal that the user brings", async () => {
    const { state, goOn } = await tryCase({ task, preset: "quick" }, { propose: fault("bad_key") });
    await goOn(eventsFromAction(state, { type: "add-test", source: "is_leap(1900) gives False" }));
    await goOn(eventsFromAction(state, { type: "propose", code: NAIVE }));
    await goOn(eventsFromAction(state, { type: "propose", code: RIGHT }));
    const verdict = await goOn([{ type: "case.resumed", seats: [], budget: state.budget }]);
    expect(verdict).toMatchObject({ outcome: "verified", proposalId: "P2" });
    expect(() => eventsFromAction(state, { type: "add-test", source: "be careful" })).toThrow(
      /Write an assertion/,
    );
  });
});
