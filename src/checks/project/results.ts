import type { ProjectResult, SuiteRun } from "../../core/record/evidence.ts";
import type { ReportedTest } from "../../languages/suite-report.ts";
import { isRefused } from "../run/refused.ts";
import type { TestRun } from "./run-tests.ts";

/** Together they keep a result far below the 1 MB that a Workflow step may take or return. */
const NAME_BYTES = 300_000;
const MESSAGE_BYTES = 40_000;
const REST = /^the other (\d+) tests that passed$/;

export function asResult({ name, status, message, subtests }: ReportedTest): ProjectResult {
  if (status === "started") return { name, status: "fail", message: "The test did not finish." };
  return status === "fail" || isRefused({ status, message })
    ? { name, status, message, ...(subtests && { subtests }) }
    : { name, status };
}

/** The tests of a run, and the command itself where no test's result tells why it failed. */
export function entriesOf({ entries, exitStatus }: TestRun): ReportedTest[] {
  const isUnexplained =
    exitStatus.status === "fail" && !entries.some((entry) => hasFailed(entry) || isRefused(entry));
  return entries.length === 0 || isUnexplained ? [...entries, exitStatus] : entries;
}

export function hasFailed({ status }: ReportedTest): boolean {
  return status === "fail" || status === "started";
}

/** A test that already failed has subtests that passed then and fail now. */
export function losesSubtests(before: ProjectResult | undefined, now: ProjectResult): boolean {
  const [old, latest] = [before?.subtests, now.subtests];
  return Boolean(old && latest && latest.passed < old.passed && latest.failed > old.failed);
}

/** A file, class or package that fails to load has its own name, with which its tests' names begin. */
export function isInside(group: string, name: string): boolean {
  return ["::", " > ", "."].some((separator) => name.startsWith(group + separator));
}

/** A test that passed in just one of two runs is flaky. */
export function compareRuns(
  first: ProjectResult,
  second: ProjectResult | undefined,
): ProjectResult {
  if ((first.status === "pass") === (second?.status === "pass")) return first;
  return { name: first.name, status: "flaky", message: first.message ?? second?.message };
}

/** Cuts a long list to size. Passing tests go first, and are counted in one result of their own. */
export function bounded(results: ProjectResult[]): ProjectResult[] {
  const bytes = (text: string): number => new TextEncoder().encode(JSON.stringify(text)).length;
  let room = NAME_BYTES;
  const kept = new Set(
    results
      .toSorted((a, b) => Number(a.status === "pass") - Number(b.status === "pass"))
      .filter((result) => (room -= bytes(result.name) + 32) > 0),
  );
  let messageRoom = MESSAGE_BYTES;
  const listed = results
    .filter((result) => kept.has(result))
    .map(({ message, ...result }) =>
      message && (messageRoom -= bytes(message)) > 0 ? { ...result, message } : result,
    );
  const others = results.filter((result) => result.status === "pass" && !kept.has(result)).length;
  if (others === 0) return listed;
  return [...listed, { name: `the other ${others} tests that passed`, status: "pass" }];
}

/** Looks up in a later run what a name from the baseline stands for. */
export function resultFinder(
  run: TestRun,
  baseline: ProjectResult[],
): (name: string) => ReportedTest | undefined {
  const { entries, exitStatus } = run;
  const byName = new Map(entries.map((entry) => [entry.name, entry]));
  const before = new Map(baseline.map(({ name, status }) => [name, status]));
  // A runner that began a report and ended with no test in it has passed nothing.
  const ranNothing = run.basis === "report" && entries.length === 0;
  if (!ranNothing || exitStatus.status === "fail") byName.set(exitStatus.name, exitStatus);

  function group(name: string, members: ReportedTest[], needed: number): ReportedTest | undefined {
    const failure = members.find(hasFailed);
    if (failure) return { ...failure, name, message: `${failure.name}\n${failure.message ?? ""}` };
    const passes = members.filter((member) => member.status === "pass").length;
    return passes >= needed ? { name, status: "pass" } : undefined;
  }

  return (name) => {
    if (byName.has(name)) return byName.get(name);
    const count = REST.exec(name)?.[1];
    if (count) {
      const unlisted = entries.filter((entry) => !before.has(entry.name));
      return group(name, unlisted, Number(count));
    }
    if (before.get(name) !== "fail") return undefined;
    const inside = entries.filter((entry) => isInside(name, entry.name));
    return group(name, inside, 1);
  };
}

/** A bare exit status does not tell a failure from a time-out, so only its success is trusted. */
export function isSteady({ basis, results }: SuiteRun): boolean {
  if (basis === "exit-status") return results.every(({ status }) => status === "pass");
  return results.every(({ status }) => status !== "flaky" && status !== "missing");
}
