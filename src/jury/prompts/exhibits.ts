import { attemptsOf, diagnosisOf, locationOf, mainFileOf } from "../../core/case/findings.ts";
import { asserts, cellOf, ORIGINAL, rankOf, regresses, rulingOf } from "../../core/case/results.ts";
import type { CaseState } from "../../core/case/state.ts";
import { reportOn } from "../../core/case/suites.ts";
import { clipped, fenced, inlineCode, showCell } from "../../core/present/text.ts";
import { effectSentences } from "../../core/patch/effects.ts";
import { findTest } from "../../core/case/additions.ts";
import { showExpected } from "../../core/case/disputes.ts";
import { turnsOf } from "../../core/case/work.ts";
import type { Proposal, Seat } from "../../core/record/debate.ts";
import type { Cell } from "../../core/record/evidence.ts";
import type { Files } from "../../core/record/files.ts";
import type { Test } from "../../core/record/test.ts";
import { definitions } from "../../core/source/definitions.ts";
import { showInput, showTest } from "../../core/source/show-test.ts";
import { flawOf } from "../../core/present/flaws.ts";
import type { Variables } from "./template.ts";

/** Characters of any one exhibit. A small model reads slowly, and loses its way in a long prompt. */
export function roomFor(seat: Seat): number {
  return seat.small ? 4000 : 40_000;
}

/** The user's code: whole files where they fit, and otherwise the definitions that matter. */
export function showCode(state: CaseState, seat: Seat): string {
  const { language, files } = state.opening.intake;
  const location = locationOf(state);
  const whole = showFiles(state, location ? pick(state.files, Object.keys(location.files)) : files);
  if (whole.length <= roomFor(seat) && !(location && seat.small)) return whole;

  const suspects = location?.spans ?? suspectSpans(state);
  // A small model gets one definition, and the next in each fresh round.
  const round = Math.max(0, turnsOf(state, "propose", seat).length - 1) % suspects.length;
  const spans = seat.small ? suspects.slice(round, round + 1) : suspects;
  const parts = spans.map(({ path, startLine, endLine }) => {
    const lines = (state.files[path] ?? "").split("\n").slice(startLine - 1, endLine);
    return `In ${path}:\n${fenced(clipped(lines.join("\n"), roomFor(seat)), language)}`;
  });
  return parts.join("\n\n") || clipped(whole, roomFor(seat));
}

function suspectSpans(state: CaseState): ReturnType<typeof definitions> {
  const { mainFile, symptom } = state.opening.intake;
  const frame = symptom?.frames.findLast(({ path }) => Object.hasOwn(state.files, path));
  const path = frame?.path ?? mainFile;
  return definitions(path, state.files[path] ?? "")
    .filter(({ name, startLine, endLine }) =>
      frame ? startLine <= frame.line && frame.line <= endLine : name === state.entry.name,
    )
    .slice(-1);
}

/** A proposal's code. In a long file of the user's, only the definitions that it changed. */
export function showProposal(state: CaseState, seat: Seat, proposal: Proposal): string {
  if (proposal.text !== undefined) return clipped(proposal.text, roomFor(seat));
  const files = Object.entries(proposal.files).map(([path, text]) => {
    const before = state.files[path];
    if (before === undefined || text.length <= roomFor(seat) / 2) return [path, text] as const;
    const lines = text.split("\n");
    const changed = definitions(path, text)
      .filter(({ name }, _, all) => !all.some((inner) => inner.name.startsWith(`${name}.`)))
      .map(({ startLine, endLine }) => lines.slice(startLine - 1, endLine).join("\n"))
      .filter((source) => !before.includes(source));
    return [path, clipped(changed.join("\n\n") || text, roomFor(seat))] as const;
  });
  const effects = clipped(effectSentences(state, proposal).join("\n"), roomFor(seat) / 4);
  return [effects, showFiles(state, Object.fromEntries(files))].filter(Boolean).join("\n\n");
}

function showFiles(state: CaseState, files: Files): string {
  const { language, mainFile } = state.opening.intake;
  const named = state.opening.project || Object.keys(files).some((path) => path !== mainFile);
  return Object.entries(files)
    .map(([path, text]) => `${named ? `${path}\n` : ""}${fenced(text, language)}`)
    .join("\n\n");
}

function pick(files: Files, paths: string[]): Files {
  return Object.fromEntries(Object.entries(files).filter(([path]) => paths.includes(path)));
}

/** The user's tests that the task's own words do not already show. */
export function showUserTests(state: CaseState, seat: Seat): string {
  const { language, task } = state.opening.intake;
  const unseen = (test: Test): boolean =>
    rulingOf(state, test) !== undefined ||
    (!test.prose && !task.includes(showInput(test.body).trim()));
  const sources = [...state.tests.values()]
    .filter(
      (test) => rankOf(state, test) === "required" && test.body.form !== "suite" && unseen(test),
    )
    .map((test) => {
      const { wanted, unwanted } = rulingOf(state, test) ?? {};
      if (unwanted) return "";
      return wanted ? `${showInput(test.body)} ${wanted.shown}` : showTest(test.body, language);
    });
  const source = [...sources, locationOf(state)?.failingSource ?? ""].filter(Boolean).join("\n");
  return source && fenced(clipped(source, roomFor(seat) / 3), language);
}

/** What the sandbox saw when it reproduced the bug. */
export function showBug(state: CaseState, seat: Seat): string {
  const runs = attemptsOf(state)
    .filter(({ reproduces }) => reproduces)
    .slice(0, seat.small ? 1 : 3)
    .flatMap(({ body, cell }) => {
      const test = findTest(state, body);
      return test ? [showRun(state, seat, test, cell)] : [];
    });
  const causes = seat.small ? [] : (diagnosisOf(state)?.causes ?? []);
  return [...runs, ...causes.map((cause) => `Possible cause: ${cause}`)].join("\n");
}

/** The real failure, for its author to see. */
export function showFailure(state: CaseState, seat: Seat, proposal: Proposal, test?: Test): string {
  const cell = test && cellOf(state, proposal, test);
  if (!cell) return `It ${flawOf(state, proposal) ?? "was found wanting"}.`;
  const original = state.proposals.get(ORIGINAL);
  const before = original && regresses(state, proposal, test) && cellOf(state, original, test);
  const unchanged = before
    ? ` The original code ${showCell(before)}, and that must not change.`
    : "";
  return showRun(state, seat, test, cell) + unchanged;
}

/** What a set of tests lets through, for its author to see. */
export function showGaps(state: CaseState, seat: Seat, suite: Proposal): Variables {
  const { faults, uncovered } = reportOn(state, suite);
  const source = (state.files[mainFileOf(state)] ?? "").split("\n");
  const missed = faults.filter(({ caught }) => !caught).slice(0, 12);
  const textOf = (lines: number[]): string =>
    [...new Set(lines)]
      .flatMap((line) => source[line - 1]?.trim() || [])
      .slice(0, 12)
      .join("\n");
  return {
    proposal: showProposal(state, seat, suite),
    missed: missed
      .map(({ before, after }) => `- ${inlineCode(before)} becomes ${inlineCode(after)}`)
      .join("\n"),
    uncovered: textOf(uncovered),
    weakLines: textOf([...uncovered, ...missed.map(({ line }) => line)].slice(0, 4)),
  };
}

function showRun(state: CaseState, seat: Seat, test: Test, cell: Cell): string {
  const room = roomFor(seat) / 10;
  const { output } = cell.behaviour;
  const isReport = output && (test.body.form === "project" || test.body.form === "suite");
  const result = isReport
    ? `It failed:\n${fenced(output.slice(-room))}`
    : `It ${clipped(showCell(cell), room)}.${showWanted(state, test)}`;
  return `${showSubject(state, test)}\n${result}`;
}

export function showSubject(state: CaseState, { body }: Test): string {
  const input = clipped(showInput(body), 2000);
  if (body.form === "program") return `With this on standard input:\n${fenced(input)}`;
  if (body.form === "suite") return "The project's tests were run.";
  if (body.form === "project") return `The test ${input} was run.`;
  return fenced(input, state.opening.intake.language);
}

function showWanted(state: CaseState, test: Test): string {
  const { wanted, unwanted } = rulingOf(state, test) ?? {};
  if (unwanted) return " The user says that this is wrong.";
  const hasValue = test.body.form === "call" || test.body.form === "program";
  const shown = wanted?.shown ?? (hasValue && asserts(test.body) && showExpected(test.body));
  return shown ? ` Right code ${shown}.` : "";
}
