import * as fc from "fast-check";

/** Code and a test of it, which a plain runner can run side by side in one folder. */
export interface Snippet {
  language: "python" | "javascript";
  runner: "python" | "pytest" | "node";
  codePath: string;
  code: string;
  testPath: string;
  /** The line by which the test gets the code's names. */
  importLine: string;
  test: string;
}

export function nameIn<Table extends object>(table: Table): fc.Arbitrary<keyof Table> {
  return fc.constantFrom(...(Object.keys(table) as (keyof Table)[]));
}

/** The table's first entry is the plain one. Were every part exotic at once, nothing would pass. */
export function mostlyFirstIn<Table extends object>(table: Table): fc.Arbitrary<keyof Table> {
  return fc.oneof(fc.constant(Object.keys(table)[0] as keyof Table), nameIn(table));
}

/** For a part that tends to fail the test, and would then hide what the other parts do. */
export function rarely<Part>(part: fc.Arbitrary<Part>): fc.Arbitrary<Part | undefined> {
  return fc.oneof({ arbitrary: fc.constant(undefined), weight: 3 }, part);
}

/** Two values of one family: half of the time the very same, and otherwise easily confused. */
export function valuePair(
  families: string[][],
): fc.Arbitrary<{ returned: string; expected: string }> {
  return fc.constantFrom(...families).chain((family) => {
    const value = fc.constantFrom(...family);
    return fc.oneof(
      value.map((same) => ({ returned: same, expected: same })),
      fc.record({ returned: value, expected: value }),
    );
  });
}

export function indented(lines: string[], by = "    "): string[] {
  return lines.map((line) => line && by + line);
}

export function textOf(lines: string[]): string {
  return `${lines.join("\n").trim()}\n`;
}
