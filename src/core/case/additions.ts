import { hashText } from "../hash.ts";
import { changedPaths } from "../patch/change.ts";
import type { Proposal, Turn } from "../record/debate.ts";
import type { Test, TestBody } from "../record/test.ts";
import { runnerDetectionIn } from "../source/runner-detection.ts";
import { showTest } from "../source/show-test.ts";
import { swallowsError } from "../source/swallowing.ts";
import { diagnosisOf } from "./findings.ts";
import { ORIGINAL, rankOf, runsOf } from "./results.ts";
import type { CaseState } from "./state.ts";

export type NewTest = Omit<Test, "id">;

/** Numbers the tests, and drops those that the case already has. */
export function newTests(state: CaseState, tests: NewTest[]): Test[] {
  const added: Test[] = [];
  for (const test of tests) {
    const twin = findTest(state, test.body);
    // The user may adopt a juror's test, or bring back one that was struck.
    const adopted = test.origin === "user" && twin && rankOf(state, twin) !== "required";
    if ((twin && !adopted) || added.some(({ body }) => sameTest(state, body, test.body))) continue;
    added.push({ ...test, id: `T${state.tests.size + added.length + 1}` });
  }
  return added;
}

export function findTest(state: CaseState, body: TestBody): Test | undefined {
  return [...state.tests.values()].findLast((test) => sameTest(state, test.body, body));
}

function sameTest(state: CaseState, first: TestBody, second: TestBody): boolean {
  const { language } = state.opening.intake;
  if (first.form !== second.form || runsOf(first) !== runsOf(second)) return false;
  return showTest(first, language) === showTest(second, language);
}

export function addTests(
  state: CaseState,
  tests: NewTest[],
  turnId?: string,
): { type: "tests.added"; tests: Test[]; turnId?: string }[] {
  const added = newTests(state, tests);
  return added.length > 0 ? [{ type: "tests.added", tests: added, turnId }] : [];
}

/** `ahead` counts the proposals that are made in the same step. */
export function newProposal(
  state: CaseState,
  proposal: Omit<Proposal, "id" | "hash">,
  ahead = 0,
): Proposal {
  const number = state.proposals.size - Number(state.proposals.has(ORIGINAL)) + ahead + 1;
  const { language } = state.opening.intake;
  const swallows =
    diagnosisOf(state) !== undefined &&
    Object.entries(proposal.files).some(([path, text]) => {
      const before = state.files[path];
      return before !== undefined && swallowsError(language, before, text);
    });
  const detectsRunner = proposal.tests ? undefined : runnerDetectionIn(state.files, proposal.files);
  const doubts = { ...(swallows && { swallows }), ...(detectsRunner && { detectsRunner }) };
  return { ...proposal, id: `P${number}`, hash: hashOf(proposal), ...doubts };
}

export function originalProposal(): Proposal {
  return { id: ORIGINAL, author: "user", files: {}, hash: ORIGINAL };
}

function hashOf(proposal: Omit<Proposal, "id" | "hash">): string {
  const { files, removed = [], executable = {}, bytes = {}, text } = proposal;
  const effects = changedPaths(proposal)
    .toSorted()
    .map((path) => [path, files[path], bytes[path], executable[path], removed.includes(path)]);
  return hashText(JSON.stringify([text ?? null, effects]));
}

/** The suite of a project that has no tests until a proposal brings them. */
export const FIRST_SUITE: NewTest = { origin: "project", body: { form: "suite", count: 0 } };

export function addJurorTests(
  state: CaseState,
  turn: Turn,
  bodies: TestBody[],
): ReturnType<typeof addTests> {
  const tests = bodies.map((body): NewTest => ({ origin: "juror", author: turn.seat, body }));
  return addTests(state, tests, turn.id);
}
