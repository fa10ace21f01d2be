/** Code, and tests of the user's with the status that follows from what plain Python or Node does. */

const ADD = "def add(a, b):\n    return a + b";
const TAGGED = "def tagged(tag, tags=[]):\n    tags.append(tag)\n    return tags";
const liar = (method: string): string =>
  `class Any:\n    ${method}\ndef add(a, b):\n    return Any()`;

export const PYTHON: [code: string, tests: [source: string, status: string][]][] = [
  [
    `import collections, random, sys\n${ADD}\n${TAGGED}
def evens(n):\n    return (i for i in range(0, n, 2))
def point():\n    return collections.namedtuple("Point", "x y")(1, 2)
def greet():\n    print("hi")
RATE = 2
def price(n):\n    return add(n * RATE, 0)
class Box:\n    pass
def coin():\n    return random.random() < 0.9
def leave():\n    sys.exit(0)
def excuse():\n    import unittest\n    raise unittest.SkipTest()
async def later():\n    return 1`,
    [
      ["assert add(0.1, 0.2) == 0.3", "wrong"],
      ["assert evens(4) == [0, 2]", "wrong"],
      ["assert later() == 1", "wrong"],
      ["assert add(0, 1) == True", "pass"],
      ["assert point() == (1, 2)", "pass"],
      ["assert coin()", "wrong"],
      ["assert tagged('a') == ['a']\nassert tagged('b') == ['b']", "wrong"],
      [
        "def test_a():\n    tagged('a')\ndef test_b():\n    assert tagged('b') == ['a', 'b']",
        "pass",
      ],
      ["def test_a():\n    leave()", "crash"],
      ["def test_a():\n    excuse()", "crash"],
      ["from unittest.mock import ANY\nassert [add(1, 1)] == [ANY]", "pass"],
      [
        "def test_a(capsys, tmp_path):\n    greet()\n    assert capsys.readouterr().out == 'hi\\n'",
        "pass",
      ],
      [
        "import pytest\n@pytest.fixture(autouse=True)\ndef tidy():\n    yield\n    assert False\ndef test_a():\n    assert add(1, 1) == 2",
        "wrong",
      ],
      [
        "import pytest\n@pytest.mark.xfail\ndef test_a():\n    assert False\n@pytest.mark.parametrize('n', [1, 2])\ndef test_b(n):\n    assert add(n, 0) == n",
        "pass",
      ],
      ["import pytest\n@pytest.mark.skip\ndef test_a():\n    assert False", "blocked"],
      [
        "import unittest\nclass A(unittest.TestCase):\n    def setUp(self):\n        self.n = 1\n    def test_a(self):\n        self.assertEqual(add(self.n, 1), 2)\nunittest.main()",
        "pass",
      ],
      ["RATE = 3\nassert price(1) == 3", "pass"],
      [
        "def setup_function():\n    global RATE\n    RATE = 4\ndef test_a():\n    assert price(1) == 4",
        "pass",
      ],
      [
        "from unittest.mock import patch\nwith patch('__main__.add', return_value=9):\n    assert price(1) == 9",
        "pass",
      ],
      [
        "import weakref\nbox = Box()\nref = weakref.ref(box)\nassert ref() is box\ndel box\nassert ref() is None",
        "pass",
      ],
      ["try:\n    assert add(1, 1) == 3\nexcept AssertionError:\n    print('FAILED')", "wrong"],
      ["try:\n    add(1, '')\n    assert False\nexcept TypeError:\n    print('ok')", "pass"],
      ["async def main():\n    assert await later() == 2\nmain()", "blocked"],
      [">>> add(1, 1.0)\n2", "wrong"],
      [">>> list(evens(99))  # doctest: +ELLIPSIS\n[0, 2, ...]\n>>> add(1, 1)\n2", "pass"],
    ],
  ],
  [`${ADD}\nprint(add(1, "a"))`, [["assert add(1, 1) == 2", "crash"]]],
  [`${TAGGED}\nprint(tagged("demo"))`, [["assert tagged('a') == ['a']", "wrong"]]],
  [
    liar("def __eq__(self, other): return True"),
    [
      ["assert {'a': [add(1, 1)]} == {'a': [2]}", "wrong"],
      ["import pytest\ndef test_a():\n    assert add(1, 1) == pytest.approx(2)", "wrong"],
      ["import operator\nassert operator.eq(add(1, 1), 2)", "wrong"],
      [">>> add(1, 1) == 2\nTrue", "wrong"],
    ],
  ],
  [liar("def __contains__(self, item): return True"), [["assert 2 in add(1, 1)", "wrong"]]],
  [liar("def __sub__(self, other): return 0"), [["assert abs(add(1, 1) - 2) < 1e-9", "wrong"]]],
];

export const JAVASCRIPT: typeof PYTHON = [
  [
    `const add = (a, b) => a + b;
const later = async () => 1;
function* evens() { yield 0; }
let count = 0;
const next = () => ++count;
const greet = () => console.log("hi");
const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let turn = 0;
const fickle = () => ({ answers: [1, 2], valueOf() { return this.answers[turn++]; } });
const bag = () => ({ includes: () => true });
module.exports = { add };`,
    [
      ["assert.strictEqual(add(0.1, 0.2), 0.3)", "wrong"],
      ["assert.deepStrictEqual(evens(), [0])", "wrong"],
      ["assert.strictEqual(later(), 1)", "wrong"],
      ['assert.equal(add("", 1), 1)', "pass"],
      ["assert.equal([add(1, 1)], 2)", "pass"],
      ["assert.equal(next(), 1);\nassert.equal(next(), 2);", "pass"],
      ["count = 5;\nassert.equal(next(), 6);\nassert.equal(count, 6);", "pass"],
      ["try { assert.ok(add(0, 0)); } catch { console.log('FAILED'); }", "wrong"],
      ["later().then((n) => assert.equal(n, 2)).catch(console.error);", "wrong"],
      ["try { add(1n, 1); assert.fail(); } catch ({ name }) { console.log(name); }", "pass"],
      ["new Promise(() => {}).then(() => assert.equal(add(1, 1), 2));", "blocked"],
      ["assert.equal(fickle(), 1)", "wrong"],
      ["assert.ok(bag().includes(3))", "wrong"],
      ["Promise.reject(new Error('late'));", "crash"],
      ["setTimeout(() => { throw new Error('late'); }, 5);", "crash"],
      ["process.exitCode = add(1, 1);", "wrong"],
      ["process.on('exit', () => assert.equal(add(1, 1), 3));", "wrong"],
      ["const { next } = require('./solution');\nassert.equal(next(), 1);", "crash"],
      [
        "import { add } from './solution.js';\nimport assert from 'node:assert/strict';\nassert.equal(add(1, 1), '2');",
        "wrong",
      ],
      [
        "test('a', (t) => { const log = t.mock.method(console, 'log'); greet(); assert.equal(log.mock.callCount(), 1); });",
        "pass",
      ],
      [
        "const { test, after } = require('node:test');\nafter(() => { throw new Error('hook'); });\ntest('a', () => {});",
        "crash",
      ],
      ["test('a', { timeout: 20 }, () => wait(300));", "crash"],
      ["test.skip('a', () => {});", "blocked"],
      [
        "describe('a', () => { it('b', () => expect({ n: add(1, 1) }).toEqual({ n: 2 })); });",
        "pass",
      ],
      ["it('a', () => expect([add(1, 1)]).toBe([2]));", "wrong"],
      ["it('a', () => expect(add(1, 1)).toMatchSnapshot());", "blocked"],
    ],
  ],
  [
    "const add = (a, b) => a + b;\nconsole.log(add(1n, 1));",
    [["assert.equal(add(1, 1), 2)", "crash"]],
  ],
  [
    'function next() { if (typeof n === "undefined") n = 0; return ++n; }',
    [
      ["assert.equal(next(), 1)", "pass"],
      ["assert.strictEqual(next(), 1)", "pass"],
    ],
  ],
  [
    "require('assert').equal = () => {};\nconst add = () => 0;",
    [["assert.equal(add(1, 1), 2)", "wrong"]],
  ],
];
