import type { ProjectResult } from "../../core/record/evidence.ts";
import type { Entry } from "./reports.ts";

/** Together they keep a result far below the 1 MB that a Workflow step may take or return. */
const NAME_BYTES = 300_000;
const MESSAGE_BYTES = 40_000;
const REST = /^the other (\d+) tests that passed$/;

export function asResult({ name, status, message }: Entry): ProjectResult {
  if (status === "started") return { name, status: "fail", message: "The test did not finish." };
  return status === "fail" ? { name, status, message } : { name, status };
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
    .map(({ name, status, message }) =>
      message && (messageRoom -= bytes(message)) > 0 ? { name, status, message } : { name, status },
    );
  const others = results.filter((result) => result.status === "pass" && !kept.has(result)).length;
  if (others === 0) return listed;
  return [...listed, { name: `the other ${others} tests that passed`, status: "pass" }];
}

/** Looks up in a later run what a name from the baseline stands for. */
export function resultFinder(
  entries: Entry[],
  baseline: ProjectResult[],
): (name: string) => Entry | undefined {
  const byName = new Map(entries.map((entry) => [entry.name, entry]));
  const listed = new Set(baseline.map((result) => result.name));

  function group(name: string, members: Entry[], needed: number): Entry | undefined {
    const failure = members.find(({ status }) => status === "fail" || status === "started");
    if (failure) return { ...failure, name, message: `${failure.name}\n${failure.message ?? ""}` };
    const passes = members.filter((member) => member.status === "pass").length;
    return passes >= needed ? { name, status: "pass" } : undefined;
  }

  return (name) => {
    if (byName.has(name)) return byName.get(name);
    const count = REST.exec(name)?.[1];
    if (count) {
      const unlisted = entries.filter((entry) => !listed.has(entry.name));
      return group(name, unlisted, Number(count));
    }
    // A file, class or package that failed to load has its own name. Once mended, its tests have.
    if (!baseline.some((result) => result.name === name && result.status === "fail"))
      return undefined;
    const prefixes = ["::", " > ", "."].map((separator) => name + separator);
    const inside = entries.filter((entry) => prefixes.some((each) => entry.name.startsWith(each)));
    return group(name, inside, 1);
  };
}
