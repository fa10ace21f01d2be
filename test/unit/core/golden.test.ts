import { writeFileSync } from "node:fs";
import { CaseRunner } from "../../../src/jury/case-runner.ts";
import { specOf } from "../../../src/core/case/check-spec.ts";
import { phaseOf } from "../../../src/core/case/phase.ts";
import { backedBy } from "../../../src/core/case/leader.ts";
import { fillSeats, PRESETS } from "../../../src/core/case/presets.ts";
import { eventsFromAnswer } from "../../../src/core/events/from-user.ts";
import { seededRandom } from "../../../src/core/random.ts";
import { readIntake } from "../../../src/core/read/message/read-intake.ts";
import { promptFor, usesTools } from "../../../src/jury/prompts/prompt-for.ts";
let LOG = [];
import { expect, test, vi } from "vitest";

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
  { task: "Refactor f.", kind: "improve", files: { "f.py": code(2) }, tests: ["assert f(1) == 0"] },
  { task: "Make f faster.", kind: "improve", files: { "f.py": code(2) } },
  { task: "", kind: "review", files: { "f.py": code(2) }, candidates: [{ code: code(3) }] },
  { task: "Write tests for f.", kind: "test", files: { "f.py": code(2) } },
  { task: "Write something in Python that halves a number." },
  { task: "Write a Python program that reads a number from standard input and prints it." },
  { task: "What is the difference between a list and a tuple in Python?" },
  { task: "Good morning!" },
  {
    task: "f is wrong",
    kind: "fix",
    files: { "f.py": 'def f(x):\n    """Doc."""\n    return g(x, 9)\n' },
  },
  { task: "Change f in f.py so that f(1) gives 0.", kind: "build", files: { "f.py": code(2) } },
  { task: "Write f(x) in JavaScript. f(1) gives 0." },
  { task: "Write f(x) in Haskell." },
  {
    task: "Is this right?",
    kind: "judge",
    files: { "f.py": code(2) },
    candidates: [{ code: code(3) }],
    tests: ["assert f(1) == 1"],
  },
  {
    task: "Which?",
    kind: "judge",
    files: { "f.py": code(2) },
    candidates: [{ code: code(3) }, { code: code(4) }],
  },
];
const FAULT = { code: "simulated", message: "It gave out.", remedy: "Resume." };

/**
 * One case under a model that says anything and a sandbox that sometimes gives out, in a random
 * order. Orders are refused, results are lost or repeated, the user stops it, and its Jury crashes.
 */
async function simulate(seed) {
  const random = seededRandom(seed);
  const below = (limit) => Math.floor(random() * limit);
  const pick = (items) => items[below(items.length)];
  const pending = [];
  /** What outlives a crash: the record, the jurors' replies and the orchestrator's results. */
  const stored = [];
  const endings = new Map();
  const once = (id, work) => endings.get(id) ?? endings.set(id, work()).get(id);
  const askedAgain = [];

  const say = ({ name }, kind) => {
    if (random() < 0.15) return pick(["", "Hmm.", "DISPUTE: no.", "WITHDRAW", "```python\n"]);
    const writesCode = kind !== "test" && (name === "propose" || name === "revise");
    if (writesCode) return `\`\`\`python\n${code(below(6))}\`\`\``;
    if (name === "rule" || name === "vote") return `Answer: ${pick(["A", "A", "B", "C"])}`;
    return `\`\`\`python\nassert f(${below(6)}) == ${below(2)}\nf(${below(9)})\n\`\`\``;
  };
  const run = (files, body) => {
    if (!(body.call ?? body.source)?.match(/\d/))
      return { status: random() < 0.85 ? "pass" : "wrong", behaviour: {}, key: null, ms: 1 };
    if (random() < 0.02)
      return {
        status: "crash",
        behaviour: { exception: { type: "E", message: "m", frames: [], deliberate: false } },
        key: "E",
        ms: 1,
      };
    const version = Number(/, (\d)\)/.exec(Object.values(files).join())?.[1] ?? 9);
    const value = String(
      random() < 0.01 ? 7 : (Number(/\d/.exec(body.call ?? body.source)[0]) * version) % 2,
    );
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
    LOG.push(spec);
    if (spec.type === "baseline")
      return {
        type: "baseline",
        suite: {
          command: "pytest",
          basis: "report",
          output: "",
          results: [
            { name: "t.py::t1", status: "pass" },
            { name: "t.py::t2", status: pick(["pass", "fail"]) },
          ],
        },
      };
    if (spec.type === "locate")
      return {
        type: "locate",
        spans: [
          { path: "g.py", name: "g", startLine: 1, endLine: 2 },
          { path: "f.py", name: "f", startLine: 1, endLine: 2 },
        ].slice(below(2)),
        files: { "f.py": code(2), "g.py": "def g(a, b):\n    return a\n" },
        formats: {},
        failingSource: "",
      };
    if (spec.type === "reach")
      return {
        type: "reach",
        by: pick(["own", "own", "jurors", null]),
        coverage: [{ path: "f.py", covered: pick([[1, 2], []]), uncovered: [] }],
        isPartial: false,
        failedBefore: spec.tests.slice(0, below(2)).map(({ id }) => id),
        dangling: [],
      };
    if (spec.type === "search" && random() < 0.4)
      return {
        type: "search",
        separating: [],
        probes: Object.fromEntries(spec.proposals.map(({ id }) => [id, Array(15).fill("1")])),
      };
    if (spec.type === "search") {
      return { type: "search", probes: {}, separating: [{ form: "call", call: `f(${below(9)})` }] };
    }
    if (spec.type === "reproduce") {
      const attempts = spec.tests.map((body) => ({
        body,
        cell: run({}, body),
        reproduces: random() < 0.3,
      }));
      return {
        type: "reproduce",
        attempts,
        diagnosis:
          random() < 0.5
            ? null
            : { error: { type: "E", message: "m" }, frame: null, pattern: "p", causes: ["c"] },
      };
    }
    if (spec.type === "compare") {
      const moves = [below(9), below(9)]
        .map((input) => ({ form: "call", call: `f(${input})` }))
        .map((body) => ({ body, before: run(spec.before, body), after: run(spec.files, body) }))
        .filter(({ before, after }) => before.key !== after.key)
        .map((move) => ({ ...move, path: "f.py", handled: random() < 0.9 }));
      return { type: "compare", inputs: pick([0, 50]), moves, reached: ["f"], unreached: [] };
    }
    if (spec.type === "measure") {
      const series = () => [1, pick([1, 100, null])];
      const figures = () => ({
        ms: series(),
        kb: series(),
        lines: 1 + below(9),
        nesting: below(3),
      });
      const runs = Object.fromEntries(spec.proposals.map(({ id }) => [id, figures()]));
      return { type: "measure", scale: "x", sizes: [10, 100], runs };
    }
    if (spec.type === "assess") {
      const planted = (line) => ({ path: "f.py", line, before: "a", after: "b" });
      const faults = [1, 2].map((line) => ({ ...planted(line), caught: random() < 0.6 }));
      const cells = spec.tests.map((body) => run({ "f.py": spec.source }, body));
      return { type: "assess", cells, coverage: [], faults };
    }
    const cells = Object.fromEntries(spec.tests.map(({ id, body }) => [id, run(spec.files, body)]));
    return {
      type: "validate",
      evidence: {
        cells,
        ms: 1,
        peakMemoryMb: 1,
        coverage:
          random() < 0.7 ? [] : [{ path: spec.workspace.mainFile, covered: [1], uncovered: [2] }],
      },
    };
  };

  const refuseSometimes = () => {
    if (random() < 0.1) throw new Error("The agent is restarting.");
  };
  const court = {
    publish: (events) => stored.push(...JSON.parse(JSON.stringify(events))),
    takeTurn(turn, state) {
      refuseSometimes();
      if (stored.some(({ type, turnId }) => type === "turn.finished" && turnId === turn.id)) {
        askedAgain.push(turn.id);
      }
      const seat = state.seats.find(({ id }) => id === turn.seat);
      LOG.push([
        promptFor(state, seat, turn),
        usesTools(state, seat, turn),
        phaseOf(state),
        backedBy(state, seat.id)?.id,
      ]);
      const ending = once(turn.id, () => {
        const usage = { modelCalls: 1, inputTokens: 10, outputTokens: 10 };
        const text = say(turn, state.opening.intake.kind);
        const reply = { text, reasoning: "", cut: random() < 0.03, usage, ms: 1 };
        return random() < 0.04 ? { fault: FAULT, ms: 1 } : { reply };
      });
      return new Promise((resolve) => pending.push(() => resolve(ending)));
    },
    async submitCheck(order, state) {
      refuseSometimes();
      const result = once(order.id, () => check(specOf(state, order)));
      const deliveries = pick([0, 1, 1, 1, 2]);
      pending.push(...Array(deliveries).fill(() => clerk.receive(order.id, result, 1)));
    },
  };

  const request = pick(REQUESTS);
  const preset = pick(["quick", "standard", "twelve"]);
  const model = pick([
    [true],
    [true],
    [true],
    [false],
    [false],
    [false],
    [true, false],
    [false, true, true],
    [],
  ]).map((small) => ({ model: "simulated", small }));
  const seats = fillSeats(preset, {
    architect: model,
    developer: model,
    tester: model,
    reviewer: model,
  });
  const budget = { ...PRESETS[preset].budget, calls: pick([3, 20, 60, 60]) };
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
    project:
      request.files && random() < 0.4
        ? {
            id: "p",
            name: "p",
            fileCount: 2,
            bytes: 9,
            language: "python",
            testCommand: "pytest",
            leftOut: [],
          }
        : undefined,
  };
  let clerk = CaseRunner.open(court, opening);

  for (let step = 0; step < 2000; step++) {
    await new Promise((resolve) => setImmediate(resolve));
    const { status, verdict } = clerk.state;
    const dice = random();
    if (verdict?.question) {
      clerk.enter(eventsFromAnswer(clerk.state, below(verdict.question.choices.length)));
    } else if (status !== "open") break;
    else if (dice < 0.04) {
      pending.length = 0;
      clerk = new CaseRunner(court, structuredClone(stored));
      clerk.chase();
    } else if (dice < 0.05) {
      clerk.enter([{ type: "case.cancelled" }]);
      clerk.enter([{ type: "case.resumed", seats, budget }]);
    } else if (dice < 0.1 || pending.length === 0) clerk.chase();
    else pending.splice(below(pending.length), 1)[0]();
  }
  return { state: clerk.state, stored, askedAgain };
}

test("golden", async () => {
  vi.spyOn(console, "error").mockImplementation((line) => {
    if (!line.includes("is restarting")) LOG.push("ERROR " + line.slice(0, 200));
  });
  const out = [];
  const sorted = (_, v) =>
    v && typeof v === "object" && !Array.isArray(v)
      ? Object.fromEntries(Object.entries(v).sort(([a], [b]) => (a < b ? -1 : 1)))
      : v;
  for (let seed = 1; seed <= 700; seed++) {
    LOG = [];
    const { stored } = await simulate(seed);
    for (const item of [...stored.map(({ at, ...e }) => e), ...LOG])
      out.push(seed + " " + JSON.stringify(item, sorted));
  }
  writeFileSync(process.env.OUT, out.join("\n"));
}, 900_000);
