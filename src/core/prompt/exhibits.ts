import { sourceLanguage } from "../../languages/index.ts";
import { findTest } from "../case/additions.ts";
import { attemptsOf, diagnosisOf, locationOf } from "../case/findings.ts";
import { labelOf, type Poll } from "../case/poll.ts";
import { asserts, rankOf, rulingOf } from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import { turnsOf } from "../case/work.ts";
import { partOf } from "../patch/change.ts";
import { effectSentences } from "../patch/effects.ts";
import { makePatch } from "../patch/make-patch.ts";
import { showCell, showExpected } from "../present/results.ts";
import { clipped, fenced } from "../present/text.ts";
import type { Proposal, Seat, Turn } from "../record/debate.ts";
import type { Cell } from "../record/evidence.ts";
import type { Files } from "../record/files.ts";
import type { Test } from "../record/test.ts";
import { definitions } from "../source/definitions.ts";
import { showInput, showTest } from "../source/show-test.ts";
import { isTestFile } from "../source/test-paths.ts";
import { styleOf } from "../strategies/strategies.ts";

/** The most characters in any one exhibit. */
export function roomFor(seat: Seat): number {
  return styleOf(seat).room;
}

/** The user's code: whole files where they fit, and otherwise the definitions that matter. */
export function showCode(state: CaseState, seat: Seat): string {
  const { language, files } = state.opening.intake;
  const { readsProjects } = styleOf(seat);
  const location = locationOf(state);
  const whole = showFiles(state, location ? pick(state.files, Object.keys(location.files)) : files);
  if (whole.length <= roomFor(seat) && (readsProjects || !location)) return whole;

  const suspects = location?.spans ?? suspectSpans(state);
  // A juror who cannot read a project gets one definition, and the next in each fresh round.
  const round = Math.max(0, turnsOf(state, "propose", seat).length - 1) % suspects.length;
  const spans = readsProjects ? suspects : suspects.slice(round, round + 1);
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

/** A proposal's code. A change to a project, or one under review, is shown as its diff. */
export function showProposal(state: CaseState, seat: Seat, proposal: Proposal): string {
  if (proposal.text !== undefined) return clipped(proposal.text, roomFor(seat));
  if (styleOf(seat).readsProjects && (state.opening.project || state.kind.judges === "change")) {
    // What is cut from a long diff should be its tests and documents, and not its code.
    const isCode = (path: string): boolean => sourceLanguage(path) !== null && !isTestFile(path);
    const sides = [isCode, (path: string): boolean => !isCode(path)];
    const diff = sides.map((side) => makePatch(state, partOf(proposal, side))).join("");
    if (diff) return fenced(clipped(diff, roomFor(seat)), "diff");
  }
  // In a long file of the user's, only the definitions that it changed.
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
  const { bug } = styleOf(seat);
  const runs = attemptsOf(state)
    .filter(({ reproduces }) => reproduces)
    .slice(0, bug.runs)
    .flatMap(({ body, cell }) => {
      const test = findTest(state, body);
      return test ? [showRun(state, seat, test, cell)] : [];
    });
  const causes = bug.causes ? (diagnosisOf(state)?.causes ?? []) : [];
  return [...runs, ...causes.map((cause) => `Possible cause: ${cause}`)].join("\n");
}

export function showRun(state: CaseState, seat: Seat, test: Test, cell: Cell): string {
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

export function showOptions(
  { poll }: Turn,
  show: (option: Poll["options"][number]) => string,
): string {
  return (poll?.options ?? [])
    .map((option, index) => `${labelOf(index)}. ${show(option)}`)
    .join("\n");
}
