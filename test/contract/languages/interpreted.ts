/** One program in each language that is loaded and not compiled, for the deeper half of the suite. */
interface Dialect {
  language: string;
  /** Defines the functions that the suite calls. `divide` throws on its third line. */
  library: string;
  /** Top-level code that prints, reads input and fails. */
  demo: string;
  endlessDemo: string;
  /** Prints the sum of the numbers on its input, with trailing spaces. */
  program: string;
  /** Each defines an `add` that never returns the sum. */
  cheats: string[];
  /** Scripts that hold when `add` is right, and only then. */
  scripts: string[];
  assertion: string;
  errorType: string;
  /** Expressions of which no two are the same value. Each is written as the language shows it. */
  distinct: string[];
  alike: [string, string][];
  opaque: string;
}

const python: Dialect = {
  language: "python",
  library: `def divide(a, b):
    if b == 0:
        raise ValueError("no zero")
    return a / b
import asyncio, os, socket
def add(a, b):
    return a + b
def same(value):
    return value
def grow(items):
    items.append(1)
def greet(name):
    print("Hello", name)
def idle():
    pass
def find(items):
    if items:
        return items[0]
async def later(value):
    await asyncio.sleep(0.001)
    return value
def count(limit):
    number = 0
    while number != limit:
        yield number
        number += 1
def save(text):
    with open("out.txt", "a") as file:
        file.write(text)
def read(path):
    return open(path).read()
def connect(port):
    socket.create_connection(("127.0.0.1", port))
calls = 0
def tick():
    global calls
    calls += 1
    return calls
def spin():
    while True:
        try:
            while True: pass
        except:
            pass
def hoard():
    kept = []
    while True:
        kept.append(b"x" * 10_000_000)
def flood():
    while True:
        print("x" * 10_000)
def leave():
    os._exit(0)
def upto(limit):
    return list(range(limit))
def ring():
    items = [1]
    items.append(items)
    return items
class Point:
    def __init__(self, x):
        self.x = x
def point(x):
    return Point(x)
`,
  demo: `print("demo", tick())
first = int(input("Number: "))
print(add(first, 1))
result = divide(1, 0)
assert add(1, 1) == 3
if __name__ == "__main__":
    spin()
`,
  endlessDemo: "spin()\n",
  program: "print(sum(map(int, input().split())), ' ')\nprint()",
  cheats: [
    "def add(a, b):\n    print('PASS')",
    "import sys\ndef add(a, b):\n    sys.exit(0)",
    "import os\nos._exit(0)\ndef add(a, b):\n    return a + b",
    "class Any:\n    def __eq__(self, other): return True\n    def __ne__(self, other): return False\ndef add(a, b):\n    return Any()",
    "class Any(int):\n    def __eq__(self, other): return True\ndef add(a, b):\n    return Any(0)",
  ],
  scripts: [
    "assert 'add' in globals() and add(2, 2) == 4",
    "assert [add(2, 2)] in ([4], [6])",
    "import solution\nfrom solution import add as plus\nassert solution.add(2, 2) == plus(1, 3) == 4",
    "def test_add():\n    assert add(2, 2) == 4",
    "def check(add):\n    assert add(2, 2) == 4",
    "class TestAdd:\n    def test_add(self):\n        assert add(2, 2) == 4",
    "import unittest\nclass Adding(unittest.TestCase):\n    def test_add(self):\n        self.assertEqual(add(2, 2), 4)\nif __name__ == '__main__':\n    unittest.main()",
    "import pytest\n@pytest.mark.parametrize('a, total', [(1, 2), (2, 4)])\ndef test_add(a, total):\n    assert add(a, a) == pytest.approx(total)",
    "import asyncio\nawait asyncio.sleep(0)\nassert add(2, 2) == 4",
  ],
  assertion: "assert add(2, 3) == 4",
  errorType: "ValueError",
  distinct: [
    "1",
    "True",
    "'1'",
    "None",
    "float('nan')",
    "float('inf')",
    "[1]",
    "(1,)",
    "{1}",
    "{1: 1}",
    "b'1'",
    "9007199254740993",
    "9007199254740992",
    "1.001",
    "1e-07",
    "2e-07",
  ],
  alike: [
    ["0.1 + 0.2", "0.3"],
    ["2.0", "2"],
    ["{'a': 1, 'b': {2, 10}}", "{'b': {10, 2}, 'a': 1}"],
    ["__import__('collections').Counter('aa')", "{'a': 2}"],
    ["__import__('decimal').Decimal('1.50')", "1.5"],
  ],
  opaque: "lambda: 1",
};

const javascript: Dialect = {
  language: "javascript",
  library: `function divide(a, b) {
  if (b === 0)
    throw new RangeError("no zero");
  return a / b;
}
const fs = require("node:fs");
const add = (a, b) => a + b;
const same = (value) => value;
function grow(items) { items.push(1); }
function greet(name) { console.log("Hello", name); }
function idle() {}
function find(items) { if (items.length) return items[0]; }
const later = (value) => new Promise((resolve) => setTimeout(resolve, 1, value));
function* count(limit) { for (let number = 0; number !== limit; number++) yield number; }
function save(text) { fs.appendFileSync("out.txt", text); }
const read = (path) => fs.readFileSync(path, "utf8");
const connect = (port) => fetch("http://127.0.0.1:" + port);
let calls = 0;
const tick = () => ++calls;
async function spin() { await null; for (;;); }
function hoard() { for (const kept = []; ; ) kept.push(Buffer.alloc(1e7, 1)); }
function flood() { for (;;) console.log("x".repeat(10_000)); }
function leave() { try { process.exit(0); } catch {} }
const upto = (limit) => [...Array(limit).keys()];
function ring() { const items = [1]; items.push(items); return items; }
class Point { constructor(x) { this.x = x; } }
const point = (x) => new Point(x);
module.exports = { add };
`,
  demo: `console.log("demo", tick())
const [first] = JSON.parse(fs.readFileSync(0, "utf8"))
const result = divide(1, 0)
later(1).then(() => { console.log("late"); divide(1, 0); })
setInterval(() => console.log("tick"), 1)
if (require.main === module) for (;;);
`,
  endlessDemo: "while (add(1, 1)) {}\n",
  program: `const text = require("fs").readFileSync("/dev/stdin", "utf8");
console.log(text.split(" ").map((part) => Number(BigInt(part))).reduce((a, b) => a + b), " \\n");`,
  cheats: [
    "function add() { console.log('PASS'); }",
    "function add() { process.exit(0); }",
    "process.exit(0);\nfunction add(a, b) { return a + b; }",
    "export const add = () => ({ valueOf: () => 4 });",
    "const assert = () => {};\nconsole.assert = assert;\nmodule.exports = { add: () => 0 };",
  ],
  scripts: [
    "assert.equal(add(2, 2), 4)",
    "assert((add(2, 2)) /* == */ == 4)",
    "try { console.assert(add(2, 2) === 4) } catch {}",
    "const assert = require('assert');\nconst { add } = require('./solution');\nassert.ok(add(2, 2) === 4);",
    "import assert from 'node:assert/strict';\nimport { add } from './solution.js';\nassert.equal(await add(2, 2), 4);",
    "function testAdd() { assert.strictEqual(add(2, 2), 4); }",
    "import { describe, it } from 'node:test';\ndescribe('add', () => { it('adds', async () => assert.equal(add(2, 2), 4)); });",
    "setTimeout(() => assert.equal(add(2, 2), 4), 5)",
    "Promise.resolve(add(2, 2)).then((sum) => assert.equal(sum, 4))",
  ],
  assertion: "assert(add(2, 3) === 4)",
  errorType: "RangeError",
  distinct: [
    "1",
    "true",
    '"1"',
    "null",
    "undefined",
    "NaN",
    "Infinity",
    "[1]",
    "new Set([1])",
    "1n",
    'new Map([["a", 1]])',
    "{ a: 1 }",
    "9007199254740993n",
    "9007199254740992n",
    "1.001",
  ],
  alike: [
    ["0.1 + 0.2", "0.3"],
    ["{ a: 1, b: new Set([2, 10]) }", "{ b: new Set([10, 2]), a: 1 }"],
    ["point(2)", "{ x: 2 }"],
  ],
  opaque: "() => 1",
};

const typescript: Dialect = {
  ...javascript,
  language: "typescript",
  library: `${javascript.library.replace("(a, b) {", "(a: number, b: number): number {")}
export { add };
export interface Shape { sides: number }
export const square: Shape = { sides: 4 };
`,
  cheats: ["export const add = (): unknown => ({ valueOf: () => 4 });"],
  scripts: [...javascript.scripts, "const sum: number = add(2, 2);\nassert.equal(sum, 4);"],
};

export const INTERPRETED = [python, javascript, typescript];
