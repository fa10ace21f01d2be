import { expect, test } from "vitest";
import { cellOf, rankOf, rulingOf } from "../../../src/core/case/results.ts";
import { foldEvents } from "../../../src/core/case/state.ts";
import { readIntake } from "../../../src/core/intake/read-intake.ts";
import { specOf } from "../../../src/core/procedure/check-spec.ts";
import { hearAnswer } from "../../../src/core/procedure/hear-user.ts";
import { fillSeats, PRESETS } from "../../../src/core/procedure/presets.ts";
import { seededRandom } from "../../../src/core/random.ts";
import { Fact } from "../../../src/core/record/event.ts";
import { Clerk } from "../../../src/jury/clerk.ts";
import { promptFor } from "../../../src/jury/prompts/prompt-for.ts";

const code = (version) => `def f(x):\n    return g(x, ${version})\n`;
const REQUESTS = [
  { task: "Write f(x) in Python. f(1) gives 0." },
  { task: "Write f(x) in Python." },
  { task: "f is wrong", kind: "fix", files: { "f.py": code(9) }, tests: ["assert f(1) == 0"] },
  {
    task: "Which?",
    kind: "judge",
    candidates: [1, 2, 3].map((version) => ({ code: code(version) })),
  },
];
const FAULT = { code: "simulated", message: "It gave out.", remedy: "Resume." };

/** One case under a model that says anything and a sandbox that sometimes gives out, in a random order. */
async function simulate(seed) {
  const random = seededRandom(seed);
  const below = (limit) => Math.floor(random() * limit);
  const pick = (items) => items[below(items.length)];
  const pending = [];

  const say = ({ name }) => {
    if (random() < 0.15) return pick(["", "Hmm.", "DISPUTE: no.", "WITHDRAW", "```python\n"]);
    if (name === "propose" || name === "revise") return `\`\`\`python\n${code(below(6))}\`\`\``;
    if (name === "rule" || name === "vote") return `Answer: ${pick(["A", "A", "B", "C"])}`;
    return `\`\`\`python\nassert f(${below(6)}) == ${below(2)}\nf(${below(9)})\n\`\`\``;
  };
  const run = (files, body) => {
    const version = Number(/, (\d)\)/.exec(Object.values(files).join())?.[1] ?? 9);
    const value = String(random() < 0.01 ? 7 : (Number(/\d/.exec(body.call)[0]) * version) % 2);
    const judged = value === body.expected ? "pass" : "wrong";
    return {
      status: body.expected === undefined ? "ran" : judged,
      behaviour: { value },
      key: value,
      ms: 1,
    };
  };
  const check = (spec) => {
    if (random() < 0.04) return { type: "fault", fault: FAULT };
    if (spec.type === "search") {
      return { type: "search", probes: {}, separating: [{ form: "call", call: `f(${below(9)})` }] };
    }
    if (spec.type === "reproduce") {
      const attempts = spec.tests.map((body) => ({
        body,
        cell: run({}, body),
        reproduces: random() < 0.3,
      }));
      return { type: "reproduce", attempts, diagnosis: null };
    }
    const cells = Object.fromEntries(spec.tests.map(({ id, body }) => [id, run(spec.files, body)]));
    return { type: "validate", evidence: { cells, ms: 1, peakMemoryMb: 1, coverage: [] } };
  };

  const court = {
    publish() {},
    takeTurn(turn, state) {
      promptFor(
        state,
        state.seats.find(({ id }) => id === turn.seat),
        turn,
      );
      const usage = { modelCalls: 1, inputTokens: 10, outputTokens: 10 };
      const reply = { text: say(turn), reasoning: "", cut: false, usage, ms: 1 };
      const ending = random() < 0.04 ? { fault: FAULT, ms: 1 } : { reply };
      return new Promise((resolve) => pending.push(() => resolve(ending)));
    },
    async submitCheck(order, state) {
      const result = check(specOf(state, order));
      const deliver = () => clerk.receive(order.id, result, 1);
      pending.push(deliver, ...(random() < 0.2 ? [deliver] : []));
    },
  };

  const request = pick(REQUESTS);
  const preset = pick(["quick", "standard", "twelve"]);
  const model = [{ model: "simulated", small: random() < 0.5 }];
  const seats = fillSeats(preset, {
    architect: model,
    developer: model,
    tester: model,
    reviewer: model,
  });
  const budget = { ...PRESETS[preset].budget, calls: pick([3, 10, 40]) };
  const intake = readIntake(request);
  const opening = {
    format: 1,
    id: `case_${seed}`,
    message: "",
    intake,
    install: false,
    preset,
    seats,
    budget,
  };
  const clerk = Clerk.open(court, opening);

  for (let step = 0; step < 2000 && pending.length > 0; step++) {
    pending.splice(below(pending.length), 1)[0]();
    await new Promise((resolve) => setImmediate(resolve));
    const choices = clerk.state.verdict?.question?.choices;
    if (choices) clerk.enter(hearAnswer(clerk.state, below(choices.length)));
  }
  return clerk;
}

test("under random replies and faults a case ends, stays in budget, and never verifies failing code", async () => {
  const outcomes = new Set();
  for (let seed = 1; seed <= 150; seed++) {
    const { state, events } = await simulate(seed);
    const { outcome, fault, proposalId } = state.verdict ?? {};
    outcomes.add(outcome);
    const failed = [...state.tests.values()].filter(
      (each) =>
        outcome === "verified" &&
        rankOf(state, each) === "first" &&
        !rulingOf(state, each) &&
        cellOf(state, state.proposals.get(proposalId), each).status !== "pass",
    );
    expect({
      seed,
      ended: outcome !== undefined && fault?.code !== "internal_error",
      inBudget: state.turns.size <= state.budget.calls,
      askedAtMostTwice: state.answers <= 2,
      failed,
    }).toEqual({ seed, ended: true, inBudget: true, askedAtMostTwice: true, failed: [] });

    const stored = JSON.parse(JSON.stringify(events));
    expect(stored.filter((event) => !Fact.safeParse(event).success)).toEqual([]);
    expect(foldEvents(stored).verdict).toEqual(state.verdict);
  }
  expect(outcomes).toEqual(
    new Set(["mistrial", "opinion", "not_reproduced", "rejected", "verified", "supported"]),
  );
}, 300_000);
