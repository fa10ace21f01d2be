import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { eventsFromAnswer } from "../../../src/core/events/from-answer.ts";
import { showInput } from "../../../src/core/source/show-test.ts";
import { temporaryFolder } from "../sandbox/machine.ts";
import { picks, python, tryCase } from "./try-case.ts";
import { firstOrAll, slow } from "../../support/slow.ts";

const scratch = temporaryFolder();

/** The project's own command, outside the product, on these files and then these patches. */
function passesOutside(command, files, ...patches) {
  const cwd = mkdtempSync(join(scratch, "outside-"));
  for (const [path, text] of Object.entries<string>(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  for (const input of patches) execFileSync("git", ["apply"], { cwd, input });
  return spawnSync("sh", ["-c", command], { cwd }).status === 0;
}

const edit = (project, path, from, to) => ({ [path]: project[path].replace(from, to) });

const review = (project, files, { task = "", script = {}, seated = false } = {}) =>
  tryCase({ task, kind: "review", candidates: [{ files }], preset: "quick" }, script, {
    project,
    seated,
  });

const CART = {
  "shop/__init__.py": "",
  "shop/cart.py": `class Cart:
    def __init__(self, prices):
        self._prices = prices
        self._lines = []

    def add(self, name, count):
        self._lines.append((name, count))

    def total(self):
        total = sum(self._prices[name] * count for name, count in self._lines)
        if sum(count for _, count in self._lines) >= 10:
            return total - 5
        return total
`,
  "tests/test_cart.py": `import json

import pytest

from shop.cart import Cart


@pytest.fixture
def prices(tmp_path):
    (tmp_path / "prices.json").write_text('{"pen": 2}')
    return type("Prices", (dict,), {})(json.loads((tmp_path / "prices.json").read_text()))


@pytest.mark.parametrize("count, total", [(1, 2), (20, 35)])
def test_total(prices, count, total):
    cart = Cart(prices)
    cart.add("pen", count)
    assert cart.total() == total
`,
};
const BOUND = edit(CART, "shop/cart.py", ">= 10", "> 10");

const PROJECTS = {
  "a method that takes a fixture, under pytest": {
    project: CART,
    change: BOUND,
    command: "python3 -m pytest -q",
    shows: '"pen", 10',
  },
  "a table of cases, under node --test": {
    project: {
      "package.json": '{ "type": "module", "scripts": { "test": "node --test" } }',
      "range.js": `export class Range {
  constructor(text) {
    [this.from, this.to] = text.split("-").map(Number);
  }
  has(number) {
    return this.from <= number && number <= this.to;
  }
}
`,
      "test/range.test.js": `import assert from "node:assert";
import { test } from "node:test";
import { Range } from "../range.js";

for (const [text, number, holds] of [["1-9", 4, true], ["2-3", 8, false]]) {
  test(text, () => {
    const range = new Range(text);
    assert.equal(range.has(number), holds);
  });
}
`,
    },
    edit: ["range.js", "number <= this.to", "number < this.to"],
    command: "node --test",
    shows: "range.has(",
  },
  "what a function writes to a file, which no test looks at": {
    project: {
      "stock.py": `import json


def save(path, counts):
    path.write_text(json.dumps(counts))


def count(path, name):
    return json.loads(path.read_text()).get(name, 0)
`,
      "test_stock.py": `from stock import count, save


def test_save(tmp_path):
    path = tmp_path / "stock.json"
    save(path, {"pear": 2})
    assert count(path, "pear") == 2
`,
    },
    edit: ["stock.py", "dumps(counts)", "dumps({k: v for k, v in counts.items() if v})"],
    command: "python3 -m pytest -q",
    shows: "read_text()",
  },
  "a temporary file, under node --test": {
    project: {
      "package.json": '{ "type": "module", "scripts": { "test": "node --test" } }',
      "count.js": `import { readFileSync, writeFileSync } from "node:fs";
export function save(file, count) {
  writeFileSync(file, JSON.stringify({ count }));
}
export function load(file) {
  return JSON.parse(readFileSync(file, "utf8")).count ?? 1;
}
`,
      "test/count.test.js": `import assert from "node:assert";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { load, save } from "../count.js";

test("round trip", () => {
  const file = join(mkdtempSync(join(tmpdir(), "count-")), "a.json");
  save(file, 2);
  assert.equal(load(file), 2);
});
`,
    },
    edit: ["count.js", "?? 1", "|| 1"],
    command: "node --test",
    shows: "load(file)",
  },
  "a table of cases, under go test": {
    project: {
      "go.mod": "module example.com/tag\n\ngo 1.16\n",
      "tag.go": `package tag

import (
	"errors"
	"strings"
)

type Tag struct{ name string }

func Parse(text string) (*Tag, error) {
	if text == "" {
		return nil, errors.New("empty")
	}
	return &Tag{text}, nil
}

func (t *Tag) Short() string {
	return strings.TrimPrefix(t.name, "v")
}
`,
      "tag_test.go": `package tag

import "testing"

func TestShort(t *testing.T) {
	for _, tc := range []struct{ in, want string }{{"v1", "1"}, {"2", "2"}} {
		tag, err := Parse(tc.in)
		if err != nil {
			t.Fatal(err)
		}
		if got := tag.Short(); got != tc.want {
			t.Errorf("got %q", got)
		}
	}
}
`,
    },
    edit: ["tag.go", "TrimPrefix", "TrimLeft"],
    command: "go test ./...",
    shows: '"vv',
    needs: "go",
  },
  "a crate's own tests, under cargo test": {
    project: {
      "Cargo.toml": '[package]\nname = "pad"\nversion = "0.1.0"\nedition = "2021"\n',
      "src/lib.rs": `pub fn pad(text: &str, width: usize) -> String {
    let used = text.chars().count();
    format!("{}{}", text, ".".repeat(width.saturating_sub(used).min(9)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pads() {
        assert_eq!(pad("ab", 4), "ab..");
    }
}
`,
    },
    edit: ["src/lib.rs", "chars().count()", "len()"],
    command: "cargo test --offline",
    shows: "pad(",
    needs: "cargo",
  },
};

describe("a review of a project", { concurrent: true, timeout: 300_000 }, () => {
  const installed = Object.entries(PROJECTS).filter(
    ([, each]) => !("needs" in each) || !spawnSync(each.needs, ["version"]).error,
  );
  test.each(firstOrAll(installed))(
    "shows a difference in %s, as tests that tell it outside",
    async (_, each) => {
      const { project, command, shows } = each;
      const change =
        "change" in each ? each.change : edit(project, ...(each.edit as [string, string, string]));
      const { verdict } = await review(project, change);
      expect(verdict.outcome).toBe("rejected");
      expect(verdict.moves.map(({ body }) => showInput(body)).join("\n")).toContain(shows);
      const { patch } = verdict.offeredTests;
      expect(passesOutside(command, { ...project, ...change }, patch)).toBe(true);
      expect(passesOutside(command, project, patch)).toBe(false);
    },
  );

  test(
    "varies the steps on an object that a fixture makes, from the same start each time",
    slow,
    async () => {
      const project = {
        ...CART,
        "tests/test_cart.py": `import pytest

from shop.cart import Cart


@pytest.fixture
def cart():
    return Cart({"pen": 2})


def test_total(cart):
    cart.add("pen", 1)
    assert cart.total() == 2
`,
      };
      const change = edit(CART, "shop/cart.py", ".append((name, count))", " = [(name, count)]");
      const { verdict } = await review(project, change);
      expect(showInput(verdict.moves[0].body)).toMatch(/^(cart\.add\(.*\)\n){2}cart\.total\(\)$/);
    },
  );

  test("claims no difference for private names, chance or the order of a sum", slow, async () => {
    const project = {
      "deck.py": `import random

class Deck:
    def __init__(self, weights):
        self._weights = weights

    def mean(self):
        return sum(self._weights) / max(1, len(self._weights))

    def draw(self):
        return random.choice([0, 1])

def deck(weights):
    return Deck(weights)
`,
      "test_deck.py": `from deck import deck

def test_deck():
    assert deck([0.1, 0.2, 0.7]).mean() < 1
    assert deck([1.5]).draw() in (0, 1)
    assert deck([2.0])
`,
    };
    const tidied = project["deck.py"]
      .replaceAll("_weights", "_values")
      .replace("random.choice([0, 1])", "random.randrange(2)")
      .replace(
        "sum(self._values) / max(1, len(self._values))",
        "sum(self._values) * (1 / max(1, len(self._values)))",
      );
    const { verdict } = await review(project, { "deck.py": tidied });
    expect([verdict.outcome, verdict.moves]).toEqual(["verified", []]);
  });

  test("lists a changed line that no test reaches, and offers a test for it", slow, async () => {
    const rewritten = "        if not self._lines:\n            return 0\n        total = sum(";
    const change = edit(CART, "shop/cart.py", "        total = sum(", rewritten);
    const { verdict } = await review(CART, change);
    expect(verdict.outcome).toBe("verified");
    expect(verdict.unchecked).toContain("None of your tests reaches line 11 of shop/cart.py.");
    expect(verdict.offeredTests.patch).toContain("assert cart.total() == 0");
  });
});

describe("a review with a capable model", { concurrent: true }, () => {
  const FEE = { "fee.py": "def fee(count):\n    return 5 if count < 10 else 0\n" };
  const changed = edit(FEE, "fee.py", "< 10", "<= 10");
  const task = "Ten items pay the fee too.";
  const sorted = (sort) =>
    tryCase(
      { task, kind: "review", files: FEE, candidates: [{ files: changed }], preset: "quick" },
      { sort },
    );

  test("fails only for a difference that is not meant", slow, async () => {
    const meant = await sorted("1: meant. The user asks for it.");
    expect(meant.verdict).toMatchObject({ outcome: "supported", moves: [{ meant: true }] });
    expect(meant.verdict.explanation).not.toContain("original's result");
    const unmeant = await sorted("1: not meant. Nothing asks for it.");
    expect(unmeant.verdict).toMatchObject({
      outcome: "rejected",
      confidence: "medium",
      moves: [{ meant: false }],
    });
    const silent = await sorted("I cannot say.");
    expect(silent.verdict.outcome).toBe("rejected");
    expect(silent.verdict.explanation).toContain("No juror could say");
  });

  test("asks the user where the jury is split", slow, async () => {
    const words = { "tester-1": "1: meant", "developer-1": "1: not meant" };
    const { verdict, state, goOn } = await sorted(({ seat }) => words[seat] ?? "Unsure.");
    expect(verdict.question.text).toContain("`fee(10)` returns `5`");
    expect((await goOn(eventsFromAnswer(state, { choice: 0 }))).outcome).toBe("supported");
  });

  test(
    "shows the reviewer the diff, and backs a remark with a run or calls it unproven",
    slow,
    async () => {
      const added = `

def find(db, name):
    return db.execute(f"select name from users where name = '{name}'").fetchall()
`;
      const object = `Remark: \`find\` builds its query from the name, which allows SQL injection.
${python(`import sqlite3
db = sqlite3.connect(":memory:")
db.executescript("create table users(name); insert into users values ('ann')")
assert find(db, "x' or '1'='1") == []`)}
Remark: It may be slow on a large table.`;
      const files = { "shop/cart.py": CART["shop/cart.py"] + added };
      const script = { object, sort: "1: not meant. Anyone can read every row." };
      const { verdict, calls } = await review(CART, files, { script, seated: true });
      expect(calls.find(({ turn }) => turn === "object").prompt).toContain("+def find(db, name):");
      expect(verdict).toMatchObject({
        outcome: "rejected",
        remarks: [
          {
            claim: expect.stringContaining("SQL injection"),
            run: expect.stringContaining("[('ann',)]"),
            upheld: true,
          },
          { claim: "It may be slow on a large table.", run: undefined },
        ],
      });
    },
  );
});

describe("patches that all pass the suite", { concurrent: true }, () => {
  const rivals = [">= 5", "> 5"].map((bound) => ({
    files: edit(CART, "shop/cart.py", ">= 10", bound),
  }));
  const request = { task: "The discount starts at five items.", kind: "judge", preset: "quick" };

  test("are told apart by a question, whose answer picks one", slow, async () => {
    const candidates = rivals.toReversed();
    const { verdict, state, goOn } = await tryCase(
      { ...request, candidates },
      {},
      { project: CART, seated: false },
    );
    expect(verdict.question.input).toContain('"pen", 5');
    const right = verdict.question.choices.findIndex(({ label }) => label === "returns 5");
    expect(await goOn(eventsFromAnswer(state, { choice: right }))).toMatchObject({
      outcome: "verified",
      winner: 1,
    });
  });

  test("are settled from the issue's text by a capable jury", slow, async () => {
    const { verdict } = await tryCase(
      { ...request, candidates: rivals },
      { rule: picks("returns 5") },
      { project: CART },
    );
    expect(verdict).toMatchObject({ outcome: "supported", winner: 0 });
  });

  test("may all fail the issue's own example", slow, async () => {
    const task = `Four pens should cost 3:\n\n${python(`>>> from shop.cart import Cart\n>>> cart = Cart({"pen": 2})\n>>> cart.add("pen", 4)\n>>> cart.total()\n3`)}`;
    const { verdict } = await tryCase(
      { ...request, task, candidates: rivals },
      {},
      { project: CART, seated: false },
    );
    expect(verdict.outcome).toBe("rejected");
    expect(verdict.explanation).toMatch(/^None of these solves it/);
  });
});

test("a fix's patch has its regression test where the project keeps its own", slow, async () => {
  const project = { ...CART, "tests/test_other.py": "import missing_package\n" };
  const task =
    "Cart({}).total() gives 0, which is right, but a negative count should be refused and is not.";
  const script = {
    reproduce: python('cart = Cart({"pen": 2})\ncart.add("pen", -1)\nassert cart.total() == 0'),
    rule: picks("returns 0"),
    propose:
      "shop/cart.py\n```python\n" +
      CART["shop/cart.py"].replace("(name, count))", "(name, max(0, count)))") +
      "```",
  };
  const { verdict } = await tryCase({ task, kind: "fix", preset: "quick" }, script, { project });
  expect(["supported", "verified"]).toContain(verdict.outcome);
  expect(Object.keys(verdict.files)).toEqual(["shop/cart.py", "tests/test_cart.py"]);
  const command = "python3 -m pytest -q tests/test_cart.py";
  expect(passesOutside(command, project, verdict.patch)).toBe(true);
  const withTest = { ...project, "tests/test_cart.py": verdict.files["tests/test_cart.py"] };
  expect(passesOutside(command, withTest)).toBe(false);
});
