import { describe, expect, it } from "vitest";
import { runCheck } from "../../../src/checks/run-check.ts";
import { gainsOf, meritOf } from "../../../src/core/case/gain.ts";
import type { CheckSpec, ResultOf, Workspace } from "../../../src/core/record/check.ts";
import type { Files } from "../../../src/core/record/files.ts";
import type { Goal } from "../../../src/core/record/intake.ts";
import type { TestBody } from "../../../src/core/record/test.ts";
import { projectTrials } from "./project/trial.ts";
import { call, workspaceFor } from "./checking.ts";
import { slow } from "../../support/slow.ts";

const { store, context } = projectTrials();

async function run<Spec extends CheckSpec>(spec: Spec) {
  const result = await runCheck(spec, context());
  if (result.type !== spec.type) throw new Error(JSON.stringify(result));
  return result as ResultOf<Spec["type"]>;
}

async function compare(workspace: Workspace, before: Files, files: Files, seeds: TestBody[] = []) {
  const result = await run({ type: "compare", workspace, before, files, seeds, seed: 1 });
  const calls = result.moves.map(({ body }) => (body.form === "call" ? body.call : body.form));
  return { ...result, calls };
}

function compareSnippets(language: string, before: string, after: string, seeds?: TestBody[]) {
  const workspace = workspaceFor(language, before);
  return compare(workspace, workspace.files, { [workspace.mainFile]: after }, seeds);
}

describe("compare", () => {
  it("tries edges in a compiled language too", slow, async () => {
    const before = "fn half(n: i32, _places: u32) -> i32 {\n    n / 2\n}\n";
    const { calls } = await compareSnippets("rust", before, before.replace("/ 2", ">> 1"), [
      call("half(4, 1)"),
    ]);
    expect(calls[0]).toMatch(/^half\(-1, /);
  });

  it("finds edges with no known input, in every changed file of a project", slow, async () => {
    const before = {
      "shop/fees.py": `def shipping(total, member):
    if member and total >= 100:
        return 0
    return 5

def untouched(n):
    return n
`,
      "shop/orders.py": `from dataclasses import dataclass
LIMIT = 20

@dataclass
class Line:
    price: int
    count: int

def _cost(line):
    return line.price * line.count

def dear(lines: list[Line]) -> int:
    return sum(_cost(line) > LIMIT for line in lines)

def send(socket):
    return socket.flush(LIMIT)
`,
    };
    const project = await store({ ...before, "shop/__init__.py": "" });
    const workspace = { ...project, language: "python", mainFile: "shop/fees.py" };
    const { moves, calls, reached, unreached } = await compare(workspace, before, {
      "shop/fees.py": before["shop/fees.py"].replace(">=", ">"),
      "shop/orders.py": before["shop/orders.py"].replace("20", "21"),
    });
    expect(moves[0]).toMatchObject({
      path: "shop/fees.py",
      body: { call: "shipping(100, True)" },
      before: { behaviour: { value: "0" } },
      after: { behaviour: { value: "5" } },
      handled: true,
    });
    expect(calls[1]).toMatch(/^dear\(\[Line\(price=(21|7|3|1), count=(21|7|3|1)\)\]\)$/);
    expect({ reached, unreached }).toEqual({ reached: ["shipping", "dear"], unreached: ["send"] });
  });

  it("counts a changed argument, and tells an accident of the original from its behaviour", async () => {
    const { moves, calls } = await compareSnippets(
      "typescript",
      "export const least = (xs: number[]) => [...xs].sort((a, b) => a - b)[0].toFixed();",
      "export const least = (xs: number[]) => xs.sort((a, b) => a - b)[0]?.toFixed() ?? '';",
      [call("least([1, 2, 3])", "'1'")],
    );
    expect(moves[0]).toMatchObject({
      handled: true,
      after: { behaviour: { arguments: expect.any(String) } },
    });
    expect(moves[0]?.before.behaviour.arguments).toBeUndefined();
    expect([calls.at(-1), moves.at(-1)?.handled]).toEqual(["least([])", false]);
  });

  it("is not moved by a faithful rewrite, a dropped helper or chance", slow, async () => {
    const { moves, inputs, reached } = await compareSnippets(
      "python",
      `import random
def is_paid(order):
    return order["status"] == "paid"
def takings(orders):
    return sum(order["price"] for order in orders if is_paid(order))
def draw(items):
    return items[random.randrange(len(items))]
`,
      `import random
def takings(orders):
    return sum(order["price"] for order in orders if order["status"] == "paid")
def draw(items):
    return random.choice(items[::-1])
`,
    );
    expect(moves).toEqual([]);
    expect(reached).toContain("takings");
    expect(inputs).toBeGreaterThan(50);
  });

  it("drives a class through its methods", slow, async () => {
    const stack = `class Stack {
  #items = [];
  constructor(capacity) { this.capacity = capacity; }
  push(item) { if (this.#items.length < this.capacity) this.#items.push(item); }
  count() { return this.#items.length; }
}`;
    const { calls } = await compareSnippets("javascript", stack, stack.replace("<", "<="));
    expect(calls).toContain("it.count()");
  });
});

describe("measure", () => {
  async function measure(language: string, goal: Goal, codes: string[], seeds: TestBody[] = []) {
    const workspace = workspaceFor(language, codes[0]);
    const ids = codes.map((_, index) => (index === 0 ? "original" : `p${index}`));
    const proposals = ids.map((id, at) => ({ id, files: { [workspace.mainFile]: codes[at] } }));
    const result = await run({ type: "measure", workspace, goal, proposals, seeds, seed: 1 });
    return { ...result, merits: ids.map((id) => meritOf(result, goal, id)) };
  }

  it("shows a quadratic function as such, though its example leaves early", slow, async () => {
    const slow = "def repeats(xs):\n    return any(x in xs[:at] for at, x in enumerate(xs))\n";
    const fast = "def repeats(xs):\n    return len(set(xs)) < len(xs)\n";
    const cached = `${slow.replace("repeats", "scan")}seen = {}
def repeats(xs):
    if tuple(xs) not in seen:
        scan(xs)
        seen[tuple(xs)] = scan(xs)
    return seen[tuple(xs)]
`;
    const seeds = [call("repeats([1, 1, 2])")];
    const { scale, runs, merits } = await measure("python", "speed", [slow, fast, cached], seeds);
    const [, , quarter, , whole] = runs.original.ms;
    expect(scale).toBe("the length of xs");
    expect(whole).toBeGreaterThan(6 * (quarter ?? Infinity));
    expect(merits).toEqual([0, 3, 0]);
  });

  it("sees the memory of a copy", slow, async () => {
    const result = await measure("javascript", "memory", [
      "const count = (xs) => xs.map((x) => ({ x })).length;",
      "const count = (xs) => xs.length;",
    ]);
    const [gain] = gainsOf(result, "memory", "p1");
    expect(gain.unit).toBe("kb");
    expect(gain.before).toBeGreaterThan(10 * gain.after);
  });

  it("counts code, and not comments, else-ifs or what is packed into a line", async () => {
    const { runs, merits } = await measure("javascript", "clarity", [
      "// A sign.\nfunction f(n) {\n  if (n > 0) {\n    return 1;\n  } else {\n    if (n < 0) return -1;\n  }\n  return 0;\n}",
      "function f(n) {\n\n  if (n > 0) return 1;\n  else if (n < 0) return -1;\n  return 0;\n}",
      `const f = (n) => ${"0 + ".repeat(400)}Math.sign(n);`,
    ]);
    expect([runs.original, runs.p1]).toMatchObject([
      { lines: 8, nesting: 2 },
      { lines: 5, nesting: 1 },
    ]);
    expect(merits).toEqual([0, 3, 0]);
  });
});

describe("assess", () => {
  const assess = (language: string, source: string, name: string, tests: TestBody[]) =>
    run({
      type: "assess",
      workspace: workspaceFor(language, source),
      source,
      name,
      tests,
      seed: 1,
    });

  it("counts only steady, passing tests, on the named function", async () => {
    const source = `def grade(score):
    if score >= 90:
        return "A"
    return "F"

def other(n):
    return n + 1
`;
    const tests = [call("grade(95)", "'A'"), call("grade(10)", "'B'")];
    const { cells, coverage, faults } = await assess("python", source, "grade", tests);
    expect(cells.map(({ status }) => status)).toEqual(["pass", "wrong"]);
    expect(coverage).toEqual([{ path: "solution.py", covered: [1, 2, 3], uncovered: [4] }]);
    expect(Object.fromEntries(faults.map(({ after, caught }) => [after, caught]))).toEqual({
      "if score > 90:": false,
      "if score >= 91:": false,
      "if score < 90:": true,
      "if not (score >= 90):": true,
      'return "?A"': true,
      'return "?F"': false,
    });
  });

  it("plants faults in TypeScript as it was written, and counts a loop as caught", async () => {
    const source = `export function halvings(n: number): number {
  let count: number = 0;
  for (let left: number = n; left > 1; left = left / 2) count++;
  return count;
}`;
    const { faults } = await assess("typescript", source, "halvings", [call("halvings(8)", "3")]);
    expect(faults).toContainEqual({
      path: "solution.ts",
      line: 3,
      before: "for (let left: number = n; left > 1; left = left / 2) count++;",
      after: "for (let left: number = n; left > 1; left = left * 2) count++;",
      caught: true,
    });
  });
});
