import type { TestBody } from "../../../src/core/record/test.ts";

/** What every language must show. */
export interface Dialect {
  language: string;
  code: string;
  harness?: string;
  /** Each test as a tester writes it or as a body, and a part of "status: what the cell shows". */
  tests: [[string, string], ...[string | TestBody, string][]];
  /** Has an error on its third line. */
  invalid: string;
  isSlow?: boolean;
}
