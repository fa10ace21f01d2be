import * as fc from "fast-check";
import {
  indented,
  mostlyFirstIn,
  nameIn,
  rarely,
  type Snippet,
  textOf,
  valuePair,
} from "./snippet.ts";

const FAMILIES = [
  ["1", "1.0", "True", "fractions.Fraction(1)", 'decimal.Decimal("1")', "2"],
  ["0.3", "0.1 + 0.2", "0.30000001", 'float("nan")'],
  ["[1, 2]", "(1, 2)", "[2, 1]", "[1.0, 2]", "range(1, 3)", "map(abs, [1, 2])"],
  ["{1, 2}", "frozenset([2, 1])", "{1: 0, 2: 0}.keys()", "[1, 2]"],
  ['{"a": 1, "b": 2}', '{"b": 2, "a": 1}', "collections.OrderedDict(b=2, a=1)", '{"a": 1}'],
  ['"a"', 'b"a"', 'bytearray(b"a")', '"a "'],
  ["None", "0", "False", '""', "[]"],
  ["(1, 2)", 'collections.namedtuple("Pair", "x y")(1, 2)', 'type("Box", (), {"x": 1})()'],
];

const NESTINGS = {
  bare: (value: string) => value,
  list: (value: string) => `[${value}]`,
  dictionary: (value: string) => `{"key": ${value}}`,
};

/** How the code hands its value over. */
const DELIVERIES = {
  returned: { header: "def", verb: "return" },
  yielded: { header: "def", verb: "yield" },
  awaited: { header: "async def", verb: "return" },
};

/** How the test takes it, which need not be the way that the code hands it over. */
const TAKINGS = {
  returned: (call: string) => call,
  yielded: (call: string) => `next(${call})`,
  awaited: (call: string) => `asyncio.run(${call})`,
};

const STATES = {
  none: { top: [], parameters: "key", body: [] },
  "a cache": { top: ["seen = {}"], parameters: "key", body: ["seen[key] = True"] },
  "a shared default": {
    top: [],
    parameters: "key, seen=[]",
    body: ["seen.append(key)", "if len(seen) > 1:", "    raise LookupError(key)"],
  },
  "a counter": {
    top: ["calls = 0"],
    parameters: "key",
    body: ["global calls", "calls += 1", "if calls > 2:", "    key = None"],
  },
};

const SET_UPS = {
  none: [],
  call: ['settings.update(mode="on")'],
  assignment: ['settings["mode"] = "on"'],
  loop: ['for name in ["mode"]:', '    settings[name] = "on"'],
  condition: ["if not settings:", '    settings["mode"] = "on"'],
  environment: ['os.environ["SHELF_MODE"] = "on"'],
  undone: ['settings["mode"] = "on"', "settings.clear()"],
};

const COMPARISONS = {
  equal: (got: string, wanted: string) => [`assert ${got} == ${wanted}`],
  reversed: (got: string, wanted: string) => [`assert ${wanted} == ${got}, "differs"`],
  unequal: (got: string, wanted: string) => [`assert ${got} != ${wanted}`],
  named: (got: string, wanted: string) => [`got = ${got}`, `assert got == ${wanted}`],
  member: (got: string, wanted: string) => [`assert ${got} in [${wanted}]`],
  type: (got: string, wanted: string) => [`assert type(${got}) is type(${wanted})`],
  text: (got: string, wanted: string) => [`assert str(${got}) == str(${wanted})`],
  truth: (got: string) => [`assert ${got}`],
  raised: (got: string, wanted: string) => [
    `if ${got} != ${wanted}:`,
    '    raise ValueError("no")',
  ],
  approximate: (got: string, wanted: string) => [`assert ${got} == pytest.approx(${wanted})`],
};

interface Steps {
  setUp: string[];
  checks: string[][];
}

const block = (header: string, lines: string[]): string[] => [
  header,
  ...indented(lines.length > 0 ? lines : ["pass"]),
  "",
];

function unittestClass({ setUp, checks }: Steps, tearDown: string[]): string[] {
  return [
    ...block("class ShelfTest(unittest.TestCase):", [
      ...block("def setUp(self):", setUp),
      ...block("def tearDown(self):", tearDown),
      ...checks.flatMap((check, index) => block(`def test_${index}(self):`, check)),
    ]),
    ...block('if __name__ == "__main__":', ["unittest.main()"]),
  ];
}

const LAYOUTS = {
  script: ({ setUp, checks }: Steps) => [...setUp, ...checks.flat()],
  "one function": ({ setUp, checks }: Steps) =>
    block("def test_pick():", [...setUp, ...checks.flat()]),
  "a function each": ({ setUp, checks }: Steps) => [
    ...setUp,
    ...checks.flatMap((check, index) => block(`def test_${index}():`, check)),
  ],
  fixture: ({ setUp, checks }: Steps) => [
    "@pytest.fixture(autouse=True)",
    ...block("def prepared():", [...setUp, "yield", "settings.clear()"]),
    ...block("def test_pick():", checks.flat()),
  ],
  parametrized: ({ setUp, checks }: Steps) => [
    '@pytest.mark.parametrize("turn", [1, 2])',
    ...block("def test_pick(turn):", [...setUp, ...checks.flat()]),
  ],
  unittest: (steps: Steps) => unittestClass(steps, ["settings.clear()"]),
  "unittest that checks on leaving": (steps: Steps) =>
    unittestClass(steps, ['self.assertIn("mode", settings)']),
};

const MODULES = ["asyncio", "collections", "decimal", "fractions", "os", "pytest", "unittest"];

function withImports(lines: string[]): string {
  const used = MODULES.filter((name) => lines.some((line) => line.includes(`${name}.`)));
  return textOf([...used.map((name) => `import ${name}`), "", ...lines]);
}

export const pythonSnippets: fc.Arbitrary<Snippet> = fc
  .record({
    values: valuePair(FAMILIES),
    nesting: mostlyFirstIn(NESTINGS),
    delivery: mostlyFirstIn(DELIVERIES),
    taking: rarely(nameIn(TAKINGS)),
    state: rarely(nameIn(STATES)),
    needsSetUp: fc.boolean(),
    setUp: nameIn(SET_UPS),
    comparison: mostlyFirstIn(COMPARISONS),
    calls: fc.integer({ min: 1, max: 3 }),
    layout: mostlyFirstIn(LAYOUTS),
  })
  .map((parts) => {
    const nest = NESTINGS[parts.nesting];
    const { header, verb } = DELIVERIES[parts.delivery];
    const state = STATES[parts.state ?? "none"];
    const guard = [
      'if "mode" not in settings and "SHELF_MODE" not in os.environ:',
      "    key = None",
    ];
    const code = withImports([
      "settings = {}",
      ...state.top,
      "",
      ...block(`${header} pick(${state.parameters}):`, [
        ...state.body,
        ...(parts.needsSetUp ? guard : []),
        `${verb} ${nest(parts.values.returned)} if key else "missing"`,
      ]),
    ]);

    const take = TAKINGS[parts.taking ?? parts.delivery];
    const checks = Array.from({ length: parts.calls }, (_, index) =>
      COMPARISONS[parts.comparison](take(`pick(${index + 1})`), nest(parts.values.expected)),
    );
    const test = withImports(LAYOUTS[parts.layout]({ setUp: SET_UPS[parts.setUp], checks }));
    return {
      language: "python",
      runner: /^def test_/m.test(test) ? "pytest" : "python",
      codePath: "shelf.py",
      code,
      testPath: "test_shelf.py",
      importLine: "from shelf import pick, settings",
      test,
    };
  });
