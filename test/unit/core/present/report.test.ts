import { expect, test } from "vitest";
import { applyEvent, foldEvents } from "../../../../src/core/case/fold.ts";
import { narrate } from "../../../../src/core/present/narration.ts";
import { reportOf } from "../../../../src/core/present/report.ts";
import { showCell } from "../../../../src/core/present/results.ts";
import { whyTestsBlocked } from "../../../../src/core/present/stand-ins.ts";
import { inlineCode } from "../../../../src/core/present/text.ts";
import type { Cell } from "../../../../src/core/record/evidence.ts";
import { longCase } from "../../../browser/long-case.ts";
import { STAND_IN_CASE } from "../../../browser/stand-in-case.ts";

test("a record is told in lines, each with its speaker", () => {
  const events = longCase(44);
  const state = foldEvents(events.slice(0, 1));
  const lines = events.flatMap((event) => {
    applyEvent(state, event);
    const line = narrate(event, state);
    return line ? `${line.speaker}: ${line.text}` : [];
  });
  expect(lines[0]).toMatch(/^System: This is read as a build case in Python/);
  expect(lines).toContainEqual(expect.stringMatching(/^Developer \d: proposes P1\.$/));
  expect(lines.join("\n")).toMatch(
    /^System: P1 fails \d+ of \d+ tests\. T\d+ `median\(.+expected /m,
  );
});

test("a value stays one piece of code, whatever words it has", () => {
  const behaviour = { value: "'a and writes b'", output: "c" };
  expect(showCell({ status: "ran", behaviour, key: "", ms: 1 }, inlineCode)).toBe(
    "returns `'a and writes b'` and prints `\"c\"`",
  );
});

test("a juror with a test against the winner is not said to prefer it", () => {
  const state = foldEvents(STAND_IN_CASE);
  const dissent = [
    { seat: "reviewer-1", proposalId: "P1", reason: "It fails." },
    { seat: "developer-2", proposalId: "P2", reason: "It is shorter." },
  ];
  const { passages } = reportOf(state, { ...state.verdict!, proposalId: "P1", dissent });
  expect(passages.at(-1)?.sentences).toEqual([
    "Reviewer 1 objects to P1. It fails.",
    "Developer 2 prefers P2. It is shorter.",
  ]);
});

test.each<[Cell["blockedBy"], string, string]>([
  ["network", "The code calls the network, which the sandbox does not have.", "Paste a sample"],
  ["test", "The cause.", "Change the test"],
  [undefined, "The cause.", ""],
])("a test blocked by %s is explained by that alone", (blockedBy, message, remedy) => {
  const state = foldEvents(longCase(44));
  const leader = state.proposals.get("P1")!;
  const exception = { type: "Blocked", message: "The cause.", frames: [], deliberate: false };
  const cell: Cell = { status: "blocked", blockedBy, behaviour: { exception }, key: null, ms: 0 };
  state.evidence.get(leader.hash)?.cells.set("T1", cell);
  expect(whyTestsBlocked(state, leader)).toEqual({
    message,
    remedy: expect.stringContaining(remedy),
  });
});
