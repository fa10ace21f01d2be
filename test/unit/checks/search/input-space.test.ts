import * as fc from "fast-check";
import { expect, it } from "vitest";
import javascript from "../../../../src/languages/javascript/index.ts";
import python from "../../../../src/languages/python/index.ts";
import { InputSpace } from "../../../../src/checks/search/input-space.ts";
import { bodyOf, inputsIn } from "../../../../src/checks/search/seeds.ts";
import { sizeOf, smallerInputs } from "../../../../src/checks/search/shrink.ts";
import { seededRandom } from "../../../../src/core/random.ts";

const HINTS = { numbers: [100], texts: ["x"] };

function inputsOf(source: string, language = javascript) {
  return inputsIn({ form: "script", source }, language, new Set(["f"]));
}

/** The arguments of each call made from these seeds. */
function generate(source: string, seed = 1): unknown[][] {
  const inputs = new InputSpace(inputsOf(source)).generate(200, HINTS, seededRandom(seed));
  return inputs.map((input) => {
    const body = bodyOf(input);
    return JSON.parse(`[${body.form === "call" ? body.call.slice(2, -1) : ""}]`) as unknown[];
  });
}

it("tries each argument empty, whatever the seed", () => {
  for (const seed of [1, 2, 3]) {
    expect(generate("f([3, 1], 'ab')", seed).slice(0, 2)).toEqual([
      [[3, 1], ""],
      [[], "ab"],
    ]);
  }
});

it("makes the same distinct inputs from the same seed, and never a seed itself", () => {
  const calls = generate("f([3, 1], 'ab')").map((values) => JSON.stringify(values));
  expect(new Set(calls).size).toBe(200);
  expect(calls).not.toContain('[[3,1],"ab"]');
  expect(generate("f([3, 1], 'ab')")).toEqual(generate("f([3, 1], 'ab')"));
  expect(generate("f([3, 1], 'ab')", 2)).not.toEqual(generate("f([3, 1], 'ab')"));
});

it.each([
  ["a count's sign", "f(3); f(10)", /^\[\d+\]$/],
  ["an alphabet", "f('10110'); f('0011')", /^\["[01]*"\]$/],
  ["a format", "f('2024-01-05'); f('1999-12-31'); f('2000-02-29')", /^\["\d+-\d+-\d+"\]$/],
  ["pairs", "f([[1, 3], [2, 6], [8, 9]])", /^\[\[(\[-?\d+,-?\d+\],?)*\]\]$/],
])("keeps %s", (_, source, pattern) => {
  const calls = generate(source).map((values) => JSON.stringify(values));
  expect(calls.length).toBeGreaterThan(30);
  expect(calls.filter((call) => !pattern.test(call))).toEqual([]);
});

it("keeps lists sorted when many seeds are, and mostly keeps lengths equal", () => {
  const lists = generate("f([1, 3, 5, 7]); f([2, 4, 8, 9, 12]); f([0, 5, 6, 20])") as number[][][];
  expect(lists).toEqual(lists.map(([list]) => [list?.toSorted((a, b) => a - b)]));
  const pairs = generate("f([1, 2, 3], [6, 5, 4]); f([1], [2])") as number[][][];
  expect(pairs.filter(([a, b]) => a?.length === b?.length).length).toBeGreaterThanOrEqual(150);
});

it("shrinks only to smaller inputs", () => {
  for (const input of inputsOf("f([[10, -2.5], [7, 0]], 'abc', { a: 4 })")) {
    const sizes = smallerInputs(input, 25, seededRandom(1)).map(sizeOf);
    expect(sizes.length).toBeGreaterThan(20);
    expect(Math.max(...sizes)).toBeLessThan(sizeOf(input));
  }
});

it.each([python, javascript])("reads back the literals that it writes", async (language) => {
  const property = fc.property(fc.string({ unit: "binary" }), fc.integer(), (text, number) => {
    const items = [
      { kind: "string", text },
      { kind: "integer", text: String(number) },
    ] as const;
    const value = { kind: "sequence" as const, type: "list", items: [...items] };
    expect(inputsOf(`f(${language.write(value)})`, language)[0]?.values).toEqual([value]);
  });
  await fc.assert(property, { seed: 1 });
});
