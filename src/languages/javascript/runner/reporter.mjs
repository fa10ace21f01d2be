// Hears what the real node:test makes of the tests that a script defines.

export const tally = { passed: 0, failed: 0, skipped: 0 };
/** What each failing test or hook threw. */
export const failures = [];

export default async function* report(events) {
  for await (const { type, data } of events) {
    if (type === "test:diagnostic" && data.message.startsWith("Error: ")) {
      failures.push(new Error(data.message.slice("Error: ".length).replace(/ at \S+:\d+/, "")));
    }
    if (type !== "test:pass" && type !== "test:fail") continue;
    const { error, type: kind } = data.details;
    const isSkipped = data.skip !== undefined || data.todo !== undefined;
    if (kind !== "suite") tally[isSkipped ? "skipped" : error ? "failed" : "passed"]++;
    if (error && !isSkipped) failures.push(error.cause instanceof Error ? error.cause : error);
  }
  yield "";
}
