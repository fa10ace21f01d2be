import { expect, test } from "vitest";
import { foldEvents } from "../../../../src/core/case/fold.ts";
import { PRESETS } from "../../../../src/core/case/presets.ts";
import { rankingOf } from "../../../../src/core/case/ranking.ts";
import { readIntake } from "../../../../src/core/read/message/read-intake.ts";
import { capable } from "../../../../src/core/strategies/capable.ts";
import { small, smallDrafting } from "../../../../src/core/strategies/small.ts";

const { budget } = PRESETS.quick;
const intake = readIntake({ task: "Write f(x) in Python." });
const seatsOf = (sizes) =>
  sizes.map((small, index) => ({ id: `developer-${index}`, role: "developer", model: "m", small }));

function stateOf({ kind = "build", sizes = [true], ...rest }, ...later) {
  const opening = { intake: { ...intake, kind }, seats: seatsOf(sizes), budget, ...rest };
  const facts = [{ type: "case.opened", opening }, ...later];
  return foldEvents(facts.map((fact, index) => ({ ...fact, seq: index + 1, at: 0 })));
}

test("small models write many drafts only of new or mended code outside a project", () => {
  expect(stateOf({ kind: "build" }).strategy).toBe(smallDrafting);
  expect(stateOf({ kind: "fix" }).strategy).toBe(smallDrafting);
  expect(stateOf({ project: { id: "p" } }).strategy).toBe(small);
  for (const kind of ["judge", "improve", "review", "test"]) {
    expect(stateOf({ kind }).strategy).toBe(small);
  }
});

test("one capable juror, even one seated on resuming, makes the jury a capable one", () => {
  expect(stateOf({ sizes: [true, false] }).strategy).toBe(capable);
  const resumed = { type: "case.resumed", seats: seatsOf([false]), budget };
  expect(stateOf({}, resumed).strategy).toBe(capable);
});

test("the ranking is computed once for a record", () => {
  const state = stateOf({});
  expect(rankingOf(state)).toBe(rankingOf(state));
});
