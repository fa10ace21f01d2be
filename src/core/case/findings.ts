import type { CheckResult, Diagnosis, ResultOf } from "../record/check.ts";
import type { SuiteRun } from "../record/evidence.ts";
import type { Fault } from "../record/fault.ts";
import type { CaseState } from "./state.ts";

/** The results of one type, oldest first. */
export function resultsOf<Type extends CheckResult["type"]>(
  state: CaseState,
  type: Type,
): ResultOf<Type>[] {
  return [...state.checks.values()]
    .map((check) => check.result)
    .filter((result): result is ResultOf<Type> => result?.type === type);
}

export function baselineOf(state: CaseState): SuiteRun | undefined {
  return resultsOf(state, "baseline").at(-1)?.suite;
}

/** Why the project's tests could not be run before any change. */
export function baselineFault(state: CaseState): Fault | undefined {
  const result = [...state.checks.values()].findLast(({ type }) => type === "baseline")?.result;
  return result?.type === "unavailable" ? result.fault : undefined;
}

/** The project has tests, and something keeps them from running. */
export function whySuiteCannotRun(state: CaseState): Fault | undefined {
  const fault = baselineFault(state);
  return fault?.code === "no_tests" || fault?.code === "no_test_command" ? undefined : fault;
}

export function locationOf(state: CaseState): ResultOf<"locate"> | undefined {
  return resultsOf(state, "locate").at(-1);
}

export function attemptsOf(state: CaseState): ResultOf<"reproduce">["attempts"] {
  return resultsOf(state, "reproduce").flatMap((result) => result.attempts);
}

/** The case is about a bug that no run has shown yet. */
export function awaitsReproduction(state: CaseState): boolean {
  return (
    Boolean(state.kind.reproducesBug) && !attemptsOf(state).some(({ reproduces }) => reproduces)
  );
}

export function diagnosisOf(state: CaseState): Diagnosis | undefined {
  return (
    resultsOf(state, "reproduce").findLast((result) => result.diagnosis)?.diagnosis ?? undefined
  );
}

/** What a pasted fragment lacks. A name that the reported error is about is the bug, and gets no stand-in. */
export function missingNames({ opening: { intake } }: CaseState): string[] {
  const error = intake.symptom?.error;
  const reported = error ? unknownNamesIn(error) : [];
  return (intake.fragment?.missing ?? []).filter((name) => !reported.includes(name));
}

/** The words of an error about an undefined name, one of which is that name. None for other errors. */
export function unknownNamesIn({ type, message }: { type: string; message: string }): string[] {
  return type === "NameError" || type === "ReferenceError" ? message.split(/[^\w$]+/) : [];
}

/** Tests need something to call, and the user named nothing. */
export function lacksName({ kind, entry, opening }: CaseState): boolean {
  return kind.followsTask && entry.name === null && entry.shape !== "program" && !opening.project;
}

/** The file whose top-level names the tests see. In a project, that is where the search pointed. */
export function mainFileOf(state: CaseState): string {
  const { intake } = state.opening;
  const removed = intake.candidates.flatMap((candidate) => candidate.removed ?? []);
  const located = (locationOf(state)?.spans ?? []).map(({ path }) => path);
  const paths = [...located.filter((path) => !removed.includes(path)), intake.mainFile];
  const preferred = state.kind.preferredFiles?.(intake) ?? [];
  return paths.find((path) => preferred.includes(path)) ?? paths[0] ?? intake.mainFile;
}
