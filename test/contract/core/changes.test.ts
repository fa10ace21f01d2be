import { describe, expect, test } from "vitest";
import { eventsFromAnswer } from "../../../src/core/events/from-answer.ts";
import { bySeat, python, tryCase } from "./try-case.ts";
import { firstOrAll, slow } from "../../support/slow.ts";

/** Its methods take an object, so no guessed input reaches them. */
const CART = `class Cart:
    def __init__(self, source):
        self.prices = source.load()

    def total(self):
        return sum(self.prices)

    def receipt(self):
        return "Total: %d" % self.total()
`;
const TESTS = `import unittest
from cart import Cart

class Source:
    def load(self):
        return [40, 70]

class Totals(unittest.TestCase):
    def test_total(self):
        self.assertEqual(Cart(Source()).total(), 110)
`;
const RECEIPT_TEST = `
    def test_receipt(self):
        self.assertEqual(Cart(Source()).receipt(), "Sum: 110")
`;
const SHOP = { "cart.py": CART, "test_cart.py": TESTS, "README.md": "A cart.\n" };
const cart = (from, to) => ({ "cart.py": CART.replace(from, to) });
const REWRITTEN = cart("sum(self.prices)", "sum(price for price in self.prices)");
const REWORDED = cart("Total:", "Sum:");
const FLIPPED = { ...cart("sum(", "max("), "test_cart.py": TESTS.replace("110", "70") };

const alone = (kind, changes, project = SHOP, more = {}) =>
  tryCase(
    { task: "", kind, candidates: changes.map((files) => ({ files })), ...more },
    {},
    { seated: false, project },
  );
const review = async (files, project, more) =>
  (await alone("review", [files], project, more)).verdict;
const judge = async (files, project, more) =>
  (await alone("judge", [files], project, more)).verdict;

describe("a success needs a passing run that reached the change", { concurrent: true }, () => {
  test.each(firstOrAll([review, judge]))(
    "and names the lines where there was none",
    async (ask) => {
      const verdict = await ask(REWORDED);
      expect(verdict).toMatchObject({ outcome: "opinion", winner: undefined });
      expect(verdict.explanation).toContain("line 9 of cart.py");
    },
  );

  test(
    "tests that run all of it are enough, and do not show that behaviour is kept",
    slow,
    async () => {
      // A script has no test that could be varied.
      const script = TESTS.replace(/class Totals[^]*/, "assert Cart(Source()).total() == 110\n");
      const project = { "cart.py": CART, "check.py": script };
      const verdict = await review(REWRITTEN, project, { testCommand: "python check.py" });
      expect(verdict).toMatchObject({ outcome: "supported", confidence: "low" });
      expect(verdict.explanation).toContain("No other input was compared");
    },
  );

  test(
    "a lone change that breaks nothing is supported, with what was not shown",
    slow,
    async () => {
      const verdict = await judge({ "cart.py": REWRITTEN["cart.py"].replace("Total:", "Sum:") });
      expect(verdict).toMatchObject({ outcome: "supported", confidence: "low" });
      expect(verdict.unchecked).toEqual([
        "No passing run was seen to reach line 9 of cart.py.",
        "No test fails without the change, so nothing shows that it does what was asked.",
      ]);
    },
  );

  test("changed data is not said to have been run", slow, async () => {
    const verdict = await review({ "rates.json": "{" });
    expect(verdict.unchecked).toContain("Nothing shows that a run depends on `rates.json`.");
  });

  test("a test that fails anyway does not count as reaching it", async () => {
    const failing = { ...SHOP, "test_cart.py": TESTS + RECEIPT_TEST };
    expect((await judge(cart("Total:", "Due:"), failing)).outcome).toBe("opinion");
  });

  test("comments and documents have nothing to reach", slow, async () => {
    const files = {
      ...cart("    def total", "    # In pence.\n    def total"),
      "README.md": "A shop.\n",
    };
    expect(await review(files)).toMatchObject({ outcome: "supported", confidence: "low" });
  });

  test("with no coverage, a planted fault shows what the tests reach", slow, async () => {
    const script = "half() {\n  echo $(($1 / 2))\n}\nthird() {\n  echo $(($1 / 3))\n}\n";
    const project = { "sums.sh": script, "test.sh": '. ./sums.sh\n[ "$(half 8)" = 4 ]\n' };
    const changed = (from, to) =>
      judge({ "sums.sh": script.replace(from, to) }, project, { testCommand: "bash test.sh" });
    const verdicts = await Promise.all([changed("/ 2", ">> 1"), changed("/ 3", ">> 1")]);
    expect(verdicts.map(({ outcome }) => outcome)).toEqual(["supported", "opinion"]);
  });

  test("a name that is removed and still imported is named", slow, async () => {
    const project = {
      ...SHOP,
      "cart.py": `${CART}\nRATE = 2\n`,
      "tax.py": "from cart import RATE\n",
    };
    const verdict = await judge(REWRITTEN, project);
    expect(verdict.outcome).toBe("opinion");
    expect(verdict.explanation).toContain("`RATE`, which `tax.py` still refers to");
  });
});

describe("a change that touches tests", { concurrent: true }, () => {
  const added = { "test_cart.py": TESTS + RECEIPT_TEST };

  test.each(firstOrAll([review, judge]))("must pass those that it adds", async (ask) => {
    const verdict = await ask({ ...REWRITTEN, ...added });
    expect(verdict.outcome).toBe("rejected");
    expect(verdict.explanation).toContain("test_receipt");
  });

  test("must pass the first tests that a project gets", slow, async () => {
    expect((await review({ ...REWRITTEN, ...added }, { "cart.py": CART })).outcome).toBe(
      "rejected",
    );
  });

  test("shows a review that behaviour moved, by a test that the old code fails", slow, async () => {
    const verdict = await review({ ...REWORDED, ...added });
    const movedTests = [{ name: "test_cart.Totals.test_receipt", fails: "before" }];
    expect(verdict).toMatchObject({ outcome: "rejected", movedTests });
  });

  test("may add a method with its test", slow, async () => {
    const verdict = await review({
      "cart.py": `${CART}\n    def count(self):\n        return len(self.prices)\n`,
      "test_cart.py": TESTS + RECEIPT_TEST.replace('receipt(), "Sum: 110"', "count(), 2"),
    });
    expect(verdict.outcome).toBe("verified");
    expect(verdict.explanation).toContain("It does something new");
  });

  test("is not said to fail an old test that only gets another name", slow, async () => {
    const named = `import cart\n${TESTS}setattr(Totals, "test_" + cart.NAME, lambda self: None)\n`;
    const project = { "cart.py": `${CART}NAME = "old"\n`, "test_cart.py": named };
    const renamed = { "cart.py": `${CART}NAME = "new"\n`, "test_cart.py": `${named}pass\n` };
    const { movedTests, unchecked } = await review(renamed, project);
    expect(movedTests).toBeUndefined();
    expect(unchecked.join()).toContain(
      "renamed or skipped by the change: `test_cart.Totals.test_old`",
    );
  });

  test("cannot flip an assertion past a review", async () => {
    const { outcome, movedTests } = await review(FLIPPED);
    expect(outcome).toBe("rejected");
    expect(movedTests[0]).toEqual({ name: "test_cart.Totals.test_total", fails: "after" });
  });

  test.each([
    ["holds", "rejected"],
    ["outdated", "supported"],
  ])("flips one only with the user's leave: %s", async (answer, outcome) => {
    const { verdict, state, goOn } = await alone("judge", [FLIPPED]);
    expect(verdict).toMatchObject({
      outcome: "hung",
      question: { input: "test_cart.Totals.test_total" },
    });
    const choice = verdict.question.choices.findIndex(({ means }) => means === answer);
    expect((await goOn(eventsFromAnswer(state, { choice: choice }))).outcome).toBe(outcome);
  });
});

test("written tests are run once more as the file that the project gets", slow, async () => {
  const project = {
    "sums.js": "exports.half = (n) => {\n  return n / 2;\n};\n",
    "package.json": '{ "scripts": { "test": "node --test" } }',
  };
  const { verdict, state } = await tryCase(
    { task: "Write tests for half.", kind: "test", preset: "quick" },
    { propose: "```js\nassert.strictEqual(half(8), 4);\n```" },
    { project },
  );
  expect(verdict.outcome).toBe("supported");
  expect([...state.evidence.values()][0].effect).toMatchObject({ passed: 1, broken: [] });
});

describe("a fix in a project", { concurrent: true }, () => {
  const failing = { ...SHOP, "test_cart.py": TESTS + RECEIPT_TEST };
  const edit = (line) =>
    `cart.py\n\`\`\`\n<<<<<<< SEARCH\n        return "Total: %d" % self.total()\n=======\n        ${line}\n>>>>>>> REPLACE\n\`\`\``;
  const RIGHT = edit('return "Sum: %d" % self.total()');
  const fix = async (propose, project = failing, task = "") =>
    (await tryCase({ task, kind: "fix", preset: "quick" }, { propose }, { project })).verdict;

  test("that returns an object which equals everything is no success", async () => {
    const verdict = await fix(
      edit('return type("Any", (), {"__eq__": lambda _, x: type(x) is str})()'),
    );
    expect(verdict.outcome).toBe("opinion");
    expect(verdict.explanation).toContain("equals everything, at `cart.py:9`");
  });

  test.each([
    ["", "supported"],
    ["FAIL test_cart.Totals.test_receipt\nFAIL test_cart.Totals.test_other", "rejected"],
  ])("that leaves a test failing is not verified: %j", slow, async (task, outcome) => {
    const tests = `${failing["test_cart.py"]}\n    def test_other(self):\n        self.fail()\n`;
    const verdict = await fix(RIGHT, { ...failing, "test_cart.py": tests }, task);
    expect(verdict.outcome).toBe(outcome);
    expect(verdict.explanation).toContain("test_other");
  });
});

test.each(["python -m unittest test_cart.Absent", "python -m unittest discover -p none.py"])(
  "inputs alone pass no change where `%s` runs none of the project's tests",
  async (testCommand) => {
    const project = { ...SHOP, "half.py": "def half(n: int):\n    return n / 2\n" };
    const change = { "half.py": project["half.py"].replace("n / 2", "n * 0.5") };
    expect((await review(change, project, { testCommand })).outcome).toBe("opinion");
  },
);

test("a suite that ends early on both sides shows nothing about its later tests", async () => {
  const exits = "\n    def test_unlucky(self):\n        __import__('os')._exit(3)\n";
  const verdict = await judge(REWRITTEN, { ...SHOP, "test_cart.py": TESTS + exits });
  expect(verdict.outcome).toBe("opinion");
  expect(verdict.explanation).toContain("did not run to its end");
});

describe("rivals in a project", { concurrent: true }, () => {
  const rivals = [REWRITTEN, cart("sum(self.prices)", "sum(self.prices, 0)")];

  test("that only break nothing are level, and none wins", slow, async () => {
    const { verdict } = await alone("judge", rivals);
    expect(verdict).toMatchObject({
      outcome: "opinion",
      level: [0, 1],
      winner: undefined,
      files: {},
    });
    expect(verdict.explanation).toContain("No test fails before");
  });

  test("one that turns a test wins, though its author could read that test", slow, async () => {
    const failing = { ...SHOP, "test_cart.py": TESTS + RECEIPT_TEST };
    const { verdict } = await alone("judge", [REWRITTEN, REWORDED], failing);
    expect(verdict).toMatchObject({ outcome: "verified", winner: 1, confidence: "medium" });
  });
});

describe("pasted code", { concurrent: true }, () => {
  const task = "Write square(n) in Python. square(7) gives 49.";
  const tests = python("assert square(2) == 4\nassert square(3) == 9\nassert square(0) == 0");
  const bodies = (...lines) =>
    bySeat(...lines.map((line) => python(`def square(n):\n    ${line}`)));
  const honest = bodies("return n * n", "return n ** 2", "return abs(n) * abs(n)");
  const build = async (script) => (await tryCase({ task, preset: "quick" }, script)).verdict;

  test("is held in high confidence only for tests that its author never saw", async () => {
    const bent = bodies(
      "return 49 if n == 7 else 0",
      "return {7: 49}.get(n, 0)",
      "return 49 * (n == 7)",
    );
    const verdicts = await Promise.all([
      build({ propose: honest, tests }),
      build({ propose: bent, tests }),
      build({ propose: bent }),
      build({ propose: bodies(...Array(3).fill("return n * n")), tests }),
    ]);
    expect(verdicts.map(({ confidence }) => confidence === "high")).toEqual([
      true,
      false,
      false,
      false,
    ]);
  });

  test("that asks whether a test is running it is no success", async () => {
    const line = 'import sys\n    return 49 if "pytest" in sys.modules or n == 7 else 0';
    const verdict = await build({ propose: bodies(line, line, line) });
    expect(verdict.outcome).toBe("opinion");
    expect(verdict.explanation).toContain("looks for a test runner");
  });

  test("meets an input that a juror only names", slow, async () => {
    const { verdict } = await tryCase(
      { task: "Write inverse(n) in Python. inverse(1) gives 1." },
      {
        propose: python("def inverse(n):\n    return 1 // n"),
        object: "I doubt that inverse(0) works, or inverse(n) at all.",
      },
    );
    expect(verdict.unchecked.join()).toContain("crashes or hangs on `inverse(0)`");
  });

  test("is chosen the same way in either order, and called level", slow, async () => {
    const codes = ["def square(n):\n    return n * n\n", "def square(n):\n    return n ** 2\n"];
    const request = { task, kind: "judge" };
    const [one, other] = await Promise.all(
      [codes, codes.toReversed()].map((order) =>
        tryCase({ ...request, candidates: order.map((code) => ({ code })) }, {}, { seated: false }),
      ),
    );
    expect(one.verdict).toMatchObject({ outcome: "verified", level: [0, 1] });
    expect(one.verdict.explanation).toContain("are level");
    expect(one.code).toBe(other.code);
  });

  test("of the user's own is verified by the tests that run it", async () => {
    const request = {
      task: "Is this right?",
      files: { "s.py": "def square(n):\n    return n * n\n" },
    };
    const outcomes = await Promise.all(
      ["assert square(2) == 4", "assert callable(square)"].map(async (source) => {
        const { verdict } = await tryCase({ ...request, tests: [source] }, {}, { seated: false });
        return verdict.outcome;
      }),
    );
    expect(outcomes).toEqual(["verified", "opinion"]);
  });

  test.each([
    ["the order of keys", '{"a": n, "b": 1}', '{"b": 1, "a": n}'],
    ["a float for an integer", "n * 2", "n * 2.0"],
    ["a float's later digits", "n / 3", "round(n / 3, 8)"],
  ])("has changed with %s", async (_, before, after) => {
    const code = (value) => `def f(n: int):\n    return ${value}\n`;
    const request = {
      task: "",
      kind: "review",
      files: { "f.py": code(before) },
      candidates: [{ code: code(after) }],
    };
    expect((await tryCase(request, {}, { seated: false })).verdict.outcome).toBe("rejected");
  });
});
