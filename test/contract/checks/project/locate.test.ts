import { expect, test } from "vitest";
import { locate } from "../../../../src/checks/locate/locate.ts";
import { takeBaseline } from "../../../../src/checks/baseline/baseline.ts";
import type { SpecOf } from "../../../../src/core/record/check.ts";
import type { Files } from "../../../../src/core/record/files.ts";
import { projectTrials } from "./trial.ts";

const { store, context } = projectTrials();

const SHOP = {
  "shop/__init__.py": "",
  "shop/cart.py": `from .rules import bulk, tax

class Cart:
    def __init__(self, prices):
        self.prices = prices

    def total(self):
        amount = sum(self.prices)
        return tax(bulk(amount) if len(self.prices) > 2 else amount)
`,
  "shop/rules.py":
    "def tax(amount):\n    return amount + 1\n\ndef bulk(amount):\n    return amount + 5\n",
  "shop/export.py":
    "def write_csv(rows):\n    return rows\n\ndef format_dates(rows):\n    return rows\n",
  "shop/json.py": "def decode(text):\n    return text\n",
  "README.md": "A shop.\n",
  "test_cart.py": `import unittest
from shop.cart import Cart
class Totals(unittest.TestCase):
    def test_one(self):
        self.assertEqual(Cart([9]).total(), 10)
    def test_many(self):
        self.assertEqual(Cart([9, 9, 9]).total(), 23)
`,
};

const SCRIPT_SHOP = {
  "package.json": '{ "scripts": { "test": "node --test" } }',
  "cart.js": `function tax(amount) {
  return amount + 1;
}
function bulk(amount) {
  return amount + 5;
}
exports.total = (prices) => {
  const amount = prices.reduce((sum, price) => sum + price);
  return tax(prices.length > 2 ? bulk(amount) : amount);
};
`,
  "cart.test.js": `const assert = require("node:assert"), { test } = require("node:test");
const { total } = require("./cart.js");
test("many", () => {
  assert.equal(total([9, 9, 9]), 23);
});
test("one", () => assert.equal(total([9]), 10));
`,
};

async function find(files: Files, clues: Partial<SpecOf<"locate">>) {
  const none = { task: "Fix it.", frames: [], failing: [], passing: [], paths: [] };
  const workspace = clues.workspace ?? (await store(files));
  const found = await locate({ type: "locate", workspace, ...none, ...clues }, context());
  return { ...found, names: found.spans.map(({ name }) => name) };
}

test.for([
  { files: SHOP, source: /^def test_many\(self\):\n.*23\)$/ },
  { files: SCRIPT_SHOP, source: /^test\("many".*\n.*23\);\n}\);$/ },
])("prefers what only the failing test runs to what it calls: %#", async ({ files, source }) => {
  const workspace = await store(files);
  const baseline = await takeBaseline({ type: "baseline", workspace }, context());
  const results = baseline.type === "baseline" ? baseline.suite.results : [];
  const named = (wanted: string) => results.flatMap((r) => (r.status === wanted ? r.name : []));
  const found = await find(files, { workspace, failing: named("fail"), passing: named("pass") });

  expect(found.names[0]).toBe("bulk");
  expect(found.failingSource).toMatch(source);
  expect(Object.keys(found.files).filter((path) => path.includes("test"))).toEqual([]);
});

test("follows a traceback from another machine, past tests and libraries", async () => {
  const frames = [
    { path: "C:\\Users\\me\\app\\test_cart.py", line: 7, name: "test_many" },
    { path: "C:\\Users\\me\\app\\shop\\cart.py", line: 9, name: "total" },
    { path: "C:\\Users\\me\\app\\shop\\rules.py", line: 2, name: "tax" },
    { path: "C:\\Python312\\Lib\\site-packages\\other\\json.py", line: 2, name: "decode" },
  ];
  const { names, files, formats } = await find(SHOP, { frames });
  expect(names).toEqual(["tax", "Cart.total"]);
  expect(files["shop/rules.py"]).toBe(SHOP["shop/rules.py"]);
  expect(Object.keys(formats).sort()).toEqual(["shop/cart.py", "shop/rules.py"]);
});

test("finds where a feature belongs by its words, and opens what the task names", async () => {
  const task = "Let the date formatting take a time zone, and say so in README.md.";
  const { names, files } = await find(SHOP, { task, paths: ["shop/json.py", "missing.py"] });
  expect(names[0]).toBe("format_dates");
  expect(Object.keys(files).sort()).toEqual(["README.md", "shop/export.py", "shop/json.py"]);
});

test("reads the script that a bare command runs, and opens a tiny project whole", async () => {
  const files = { ...SHOP, "check.py": "from shop.export import write_csv\nassert write_csv(1)\n" };
  const workspace = await store(files, { testCommand: "python3 check.py" });
  expect((await find(files, { workspace })).names[0]).toBe("write_csv");
  expect((await find({ "a.py": "def f(x):\n    return x\n" }, {})).names).toEqual(["f"]);
});

test("prefers the class that the failing tests are named after", async () => {
  const method = "    def put(self):\n        pass\n";
  const files = { "caches.py": `class Cache:\n${method}class LruCache(Cache):\n${method}` };
  const workspace = await store(files, { testCommand: undefined });
  const { names } = await find(files, { workspace, failing: ["t.py::TestLruCache::test_put"] });
  expect(names[0]).toBe("LruCache.put");
});
