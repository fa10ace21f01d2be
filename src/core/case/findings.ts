import type { CheckResult, Diagnosis, ResultOf } from "../record/check.ts";
import type { SuiteRun } from "../record/evidence.ts";
import type { Fault } from "../record/fault.ts";
import { hasRunner } from "../source/language.ts";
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

export function isReproduced(state: CaseState): boolean {
  return attemptsOf(state).some((attempt) => attempt.reproduces);
}

export function diagnosisOf(state: CaseState): Diagnosis | undefined {
  return (
    resultsOf(state, "reproduce").findLast((result) => result.diagnosis)?.diagnosis ?? undefined
  );
}

/** Why no code can be run in this case, if that is so. */
export function whyNothingRuns(state: CaseState): Pick<Fault, "message" | "remedy"> | undefined {
  const { asks, packages, language } = state.opening.intake;
  if (asks !== "code") {
    return { message: "This question has no code to run.", remedy: "" };
  }
  if (!hasRunner(language) && !state.opening.project) {
    const remedy = "Bring it as a project with a test command to have its tests run.";
    return { message: `Snippets in ${language} cannot be run.`, remedy };
  }
  if (state.install === "declined") {
    return {
      message: `The code needs ${packages.join(", ")}, which you chose not to install.`,
      remedy: "File the case again and allow the install to have it run.",
    };
  }
  // Without a suite or a search there are still the other tests to run.
  for (const { type, result } of state.checks.values()) {
    const essential =
      ["validate", "reproduce", "assess"].includes(type) ||
      (type === "compare" && !state.opening.project);
    if (essential && result?.type === "unavailable") return result.fault;
  }
  return undefined;
}

/** The file whose top-level names the tests see. In a project, that is where the search pointed. */
export function mainFileOf(state: CaseState): string {
  const { kind, mainFile, candidates, task } = state.opening.intake;
  // New code goes where the user says, whatever the search finds that is like it.
  if (kind === "build" && mainFile !== "" && task.includes(mainFile)) return mainFile;
  const removed = candidates.flatMap((candidate) => candidate.removed ?? []);
  const located = (locationOf(state)?.spans ?? []).map(({ path }) => path);
  const paths = [...located.filter((path) => !removed.includes(path)), mainFile];
  const changed = kind === "review" ? Object.keys(candidates[0]?.files ?? {}) : [];
  return paths.find((path) => changed.includes(path)) ?? paths[0] ?? mainFile;
}

/** The user's own code is the reference for what is right. */
export function isChangeCase({ opening: { intake } }: CaseState): boolean {
  return intake.kind === "improve" || intake.kind === "review";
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
