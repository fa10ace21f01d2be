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
  ["1", '"1"', "true", "1n", "new Number(1)", "2"],
  ["0.3", "0.1 + 0.2", "0.30000001", "NaN"],
  ["0", "-0", "null", "undefined", '""'],
  ["[1, 2]", "[2, 1]", '["1", 2]', "[1, 2].values()", "Uint8Array.of(1, 2)", "new Set([1, 2])"],
  ["{ a: 1, b: 2 }", "{ b: 2, a: 1 }", "{ a: 1, b: 2, c: undefined }", "{ a: 1, b: '2' }"],
  ["{ a: 1 }", "new (class Box { a = 1 })()", "{ __proto__: null, a: 1 }", "new Map([['a', 1]])"],
  ["new Date(0)", "new Date(1)", "new Date(0).toISOString()"],
];

const NESTINGS = {
  bare: (value: string) => value,
  array: (value: string) => `[${value}]`,
  object: (value: string) => `{ key: ${value} }`,
};

/** How the code hands its value over. */
const DELIVERIES = {
  returned: { header: "function", verb: "return" },
  yielded: { header: "function*", verb: "yield" },
  awaited: { header: "async function", verb: "return" },
};

/** How the test takes it, which need not be the way that the code hands it over. */
const TAKINGS = {
  returned: (call: string) => call,
  yielded: (call: string) => `${call}.next().value`,
  awaited: (call: string) => `await ${call}`,
};

const STATES = {
  none: { top: [], body: [] },
  "a cache": { top: ["const seen = new Set();"], body: ["seen.add(key);"] },
  "a shared list": {
    top: ["const seen = [];"],
    body: ['if (seen.push(key) > 1) throw new RangeError("taken");'],
  },
  "a counter": { top: ["let calls = 0;"], body: ["if (++calls > 2) key = null;"] },
};

const SET_UPS = {
  none: [],
  call: ['Object.assign(settings, { mode: "on" });'],
  assignment: ['settings.mode = "on";'],
  loop: ['for (const name of ["mode"]) settings[name] = "on";'],
  promise: ['await Promise.resolve().then(() => (settings.mode = "on"));'],
  environment: ['process.env.SHELF_MODE = "on";'],
  undone: ['settings.mode = "on";', "delete settings.mode;"],
};

const by = (method: string) => (got: string, wanted: string) => [
  `assert.${method}(${got}, ${wanted});`,
];

const COMPARISONS = {
  deepStrictEqual: by("deepStrictEqual"),
  deepEqual: by("deepEqual"),
  strictEqual: by("strictEqual"),
  equal: by("equal"),
  notDeepStrictEqual: by("notDeepStrictEqual"),
  identical: (got: string, wanted: string) => [`assert((${got}) === ${wanted});`],
  loose: (got: string, wanted: string) => [`assert.ok((${got}) == ${wanted});`],
  json: (got: string, wanted: string) =>
    by("equal")(`JSON.stringify(${got})`, `JSON.stringify(${wanted})`),
  truth: (got: string) => [`assert.ok(${got});`],
  later: (got: string, wanted: string) => [
    `Promise.resolve(${got}).then((got) => assert.deepStrictEqual(got, ${wanted}));`,
  ],
};

interface Steps {
  setUp: string[];
  checks: string[][];
}

function callback(opening: string, lines: string[]): string[] {
  const keyword = lines.some((line) => /^[^ ].*await |^await /.test(line)) ? "async " : "";
  return [`${opening}${keyword}() => {`, ...indented(lines, "  "), "});"];
}

function suite({ setUp, checks }: Steps, leaving: string[]): string[] {
  return [
    'import { after, beforeEach, describe, it } from "node:test";',
    ...callback('describe("pick", ', [
      ...callback("beforeEach(", setUp),
      ...callback("after(", leaving),
      ...checks.flatMap((check, index) => callback(`it("picks ${index}", `, check)),
    ]),
  ];
}

const LAYOUTS = {
  script: ({ setUp, checks }: Steps) => [...setUp, ...checks.flat()],
  "one test": ({ setUp, checks }: Steps) => [
    'import test from "node:test";',
    ...callback('test("picks", ', [...setUp, ...checks.flat()]),
  ],
  "a test each": ({ setUp, checks }: Steps) => [
    'import { test } from "node:test";',
    ...setUp,
    ...checks.flatMap((check, index) => callback(`test("picks ${index}", `, check)),
  ],
  timer: ({ setUp, checks }: Steps) => [...setUp, ...callback("setTimeout(", checks.flat())],
  suite: (steps: Steps) => suite(steps, ["delete settings.mode;"]),
  "suite that checks on leaving": (steps: Steps) =>
    suite(steps, ['assert.ok("mode" in settings);']),
};

export const scriptSnippets: fc.Arbitrary<Snippet> = fc
  .record({
    values: valuePair(FAMILIES),
    nesting: mostlyFirstIn(NESTINGS),
    delivery: mostlyFirstIn(DELIVERIES),
    taking: rarely(nameIn(TAKINGS)),
    state: rarely(nameIn(STATES)),
    needsSetUp: fc.boolean(),
    setUp: nameIn(SET_UPS),
    assertModule: fc.constantFrom("node:assert", "node:assert/strict"),
    comparison: mostlyFirstIn(COMPARISONS),
    calls: fc.integer({ min: 1, max: 3 }),
    layout: mostlyFirstIn(LAYOUTS),
  })
  .map((parts) => {
    const nest = NESTINGS[parts.nesting];
    const { header, verb } = DELIVERIES[parts.delivery];
    const state = STATES[parts.state ?? "none"];
    const guard = ["if (!settings.mode && !process.env.SHELF_MODE) key = null;"];
    const body = [
      ...state.body,
      ...(parts.needsSetUp ? guard : []),
      `${verb} key ? ${nest(parts.values.returned)} : "missing";`,
    ];

    const take = TAKINGS[parts.taking ?? parts.delivery];
    const checks = Array.from({ length: parts.calls }, (_, index) =>
      COMPARISONS[parts.comparison](take(`pick(${index + 1})`), nest(parts.values.expected)),
    );
    return {
      language: "javascript",
      runner: "node",
      codePath: "shelf.mjs",
      code: textOf([
        "export const settings = {};",
        ...state.top,
        "",
        `export ${header} pick(key) {`,
        ...indented(body, "  "),
        "}",
      ]),
      testPath: "shelf.test.mjs",
      importLine: 'import { pick, settings } from "./shelf.mjs";',
      test: textOf([
        `import assert from "${parts.assertModule}";`,
        ...LAYOUTS[parts.layout]({ setUp: SET_UPS[parts.setUp], checks }),
      ]),
    };
  });
