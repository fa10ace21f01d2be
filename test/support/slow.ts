/** `JURY_SLOW_TESTS=1` adds the tests that take too long for every run. Some features have no other. */
export const runsSlowTests = Boolean(process.env.JURY_SLOW_TESTS);

/** The options of such a test. */
export const slow = { skip: !runsSlowTests };

/** A table whose later rows are such tests. */
export function firstOrAll<Row>(rows: readonly Row[], count = 1): readonly Row[] {
  return runsSlowTests ? rows : rows.slice(0, count);
}
