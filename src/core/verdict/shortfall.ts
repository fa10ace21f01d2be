import { evasionOf } from "../case/evasion.ts";
import { isTestFile } from "../source/test-paths.ts";
import { doubtedReproduction } from "./doubted-reproduction.ts";
import { baselineOf, whySuiteCannotRun } from "../case/findings.ts";
import { mustSolve, reachOf } from "../case/reach.ts";
import { passesOf } from "../case/ranking.ts";
import type { CaseState } from "../case/state.ts";
import { effectOf, testsTurnedBy } from "../case/suite-effect.ts";
import { inlineCode, listed, plain } from "../present/text.ts";
import type { Proposal } from "../record/debate.ts";
import type { Fault } from "../record/fault.ts";
import { type ChangedCode, heartOf } from "../source/changed-code.ts";
import { nameOf } from "./flaws.ts";
import { changesNoCode, provenBy } from "./grounds.ts";
import { levelAnswers } from "./level.ts";

const RANGES_NAMED = 12;
const FILES_NAMED = 8;

export type Shortfall = Pick<Fault, "message" | "remedy">;

/** Why the runs that a proposal passed are no evidence for it, if they are none. The first that fits. */
export function shortfallOf(state: CaseState, proposal: Proposal): Shortfall | undefined {
  const evasion = evasionOf(state, proposal);
  if (evasion) {
    return {
      message: `The code ${evasion}, so its tests do not show what it does in use.`,
      remedy: "Have it work out real results, in the same way with and without tests.",
    };
  }
  const [dangling] = state.evidence.get(proposal.hash)?.reach?.dangling ?? [];
  if (dangling) {
    return {
      message: `The change removes ${inlineCode(dangling.name)}, which ${inlineCode(dangling.path)} still refers to, and no test fails for it.`,
      remedy: "Check that file, and add a test that runs it.",
    };
  }
  return (
    doubtedReproduction(state, proposal) ??
    unfinishedSuite(state, proposal) ??
    nothingSolved(state, proposal) ??
    unreachedChange(state, proposal)
  );
}

/** A test that never ran may be one that the change breaks, or one that it adds. */
function unfinishedSuite(state: CaseState, proposal: Proposal): Shortfall | undefined {
  const cause = effectOf(state, proposal)?.cutShort;
  if (!cause)
    return Object.keys(proposal.files).some(isTestFile) ? brokenSuite(state, proposal) : undefined;
  return {
    message: `The test command did not run to its end, since ${cause}. The change may break the tests that were left.`,
    remedy: "Give a test command that ends, such as one for the tests near the change.",
  };
}

function unreachedChange(state: CaseState, proposal: Proposal): Shortfall | undefined {
  const { changed, by } = reachOf(state, proposal);
  const broken = brokenSuite(state, proposal);
  if (changed.length === 0) return provenBy(state, proposal).length > 0 ? undefined : broken;
  if (by !== null) return undefined;
  const missed = `No passing run was seen to reach the changed code: ${placesOf(heartOf(changed), plain)}.`;
  if (broken) return { ...broken, message: `${missed} ${broken.message}` };
  return { message: missed, remedy: "Add a test that runs it." };
}

/** The project has tests, and they could not be run or none of them passes. */
export function brokenSuite(state: CaseState, proposal: Proposal): Shortfall | undefined {
  const fault = whySuiteCannotRun(state);
  if (fault) return fault;
  const failure = baselineOf(state)?.results.find(({ status }) => status === "fail");
  if (!failure || effectOf(state, proposal)?.passed !== 0) return undefined;
  const cause = (failure.message ?? baselineOf(state)?.output ?? "").trim().split("\n").at(-1);
  return {
    message: `None of the project's tests passes here, with or without the change${cause ? `: ${inlineCode(cause)}` : ""}.`,
    remedy: "Check the test command, and that the tests need no network.",
  };
}

export function turnsATest(state: CaseState, proposal: Proposal): boolean {
  if (state.opening.intake.kind === "fix") {
    return [...passesOf(state, proposal, "reproduction"), ...provenBy(state, proposal)].length > 0;
  }
  const failedBefore = state.evidence.get(proposal.hash)?.reach?.failedBefore ?? [];
  return failedBefore.length > 0 || testsTurnedBy(state, proposal).length > 0;
}

function nothingSolved(state: CaseState, proposal: Proposal): Shortfall | undefined {
  if (!mustSolve(state, proposal) || turnsATest(state, proposal)) return undefined;
  const isContest = state.opening.intake.candidates.length > 1;
  if (state.opening.intake.kind === "build" && changesNoCode(state, proposal)) return undefined;
  const subject = levelAnswers(state).length > 0 ? "one of these answers" : nameOf(proposal);
  return (
    brokenSuite(state, proposal) ?? {
      message: `No test fails before ${isContest ? subject : "the change"} and passes after it, so nothing shows that the task is done.`,
      remedy: "Give a test that fails today and that right code would pass.",
    }
  );
}

/** "lines 3 and 7–9 of cart.py". */
export function placesOf(
  changed: Pick<ChangedCode, "path" | "lines">[],
  showPath = (path: string): string => path,
): string {
  const files = [...Map.groupBy(changed, ({ path }) => path)].map(([path, own]) => {
    const lines = [...new Set(own.flatMap((code) => code.lines))].sort((a, b) => a - b);
    const starts = lines.filter((line, index) => lines[index - 1] !== line - 1);
    const ends = lines.filter((line, index) => lines[index + 1] !== line + 1);
    const ranges = starts.map((start, index) =>
      start === ends[index] ? `${start}` : `${start}–${ends[index]}`,
    );
    const named =
      ranges.length > RANGES_NAMED ? [...ranges.slice(0, RANGES_NAMED), "more"] : ranges;
    return `${lines.length === 1 ? "line" : "lines"} ${listed(named)} of ${showPath(path)}`;
  });
  const rest = files.length - FILES_NAMED;
  return (rest > 0 ? [...files.slice(0, FILES_NAMED), `lines of ${rest} more files`] : files).join(
    "; ",
  );
}
