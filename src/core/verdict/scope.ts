import { probesOf } from "../case/agreement.ts";
import { baselineOf, isChangeCase, obstacleOf } from "../case/findings.ts";
import { resultOf, testsOfRank } from "../case/results.ts";
import { passesOf } from "../case/standings.ts";
import type { CaseState } from "../case/state.ts";
import { counted, listed } from "../case/wording.ts";
import { exhausted } from "../procedure/budget.ts";
import { turnsOf } from "../procedure/work.ts";
import type { Proposal } from "../record/debate.ts";
import type { Test } from "../record/test.ts";
import { blockedTests } from "./grounds.ts";
import { blockageOf } from "./stand-ins.ts";

/** Sentences on what was run against the leader. */
export function checkedOf(state: CaseState, leader: Proposal | undefined): string[] {
  const dossier = leader && state.dossiers.get(leader.hash);
  if (!leader || !dossier || obstacleOf(state)) return [];
  const score = (what: string, tests: Test[]): string | false => {
    const results = tests.map((test) => resultOf(state, leader, test));
    const passed = results.filter((result) => result === "pass").length;
    const total = passed + results.filter((result) => result === "fail").length;
    return total > 0 && `${what}: ${passed} of ${total} passed.`;
  };

  const first = testsOfRank(state, "first");
  const suite = first.find(({ body }) => body.form === "suite");
  const mended = mendedBy(state, leader);
  const probes = probesOf(state, leader).length;
  const compared = dossier.comparison?.inputs ?? 0;
  const covered = dossier.coverage.reduce((sum, { covered }) => sum + covered.length, 0);
  const lines = dossier.coverage.reduce((sum, { uncovered }) => sum + uncovered.length, covered);
  return [
    score(
      "Your tests",
      first.filter((test) => test !== suite),
    ),
    suite?.body.form === "suite" &&
      resultOf(state, leader, suite) === "pass" &&
      `The project's ${counted(suite.body.count, "test")} that passed before: all still pass.`,
    score("Reproductions of the bug", testsOfRank(state, "reproduction")),
    score("Tests that the jury upheld", testsOfRank(state, "upheld")),
    mended.length > 0 &&
      `${counted(mended.length, "project test")} that failed before: all now pass.`,
    score(
      "Jurors' other assertions",
      testsOfRank(state, "open").filter(({ origin }) => origin !== "project"),
    ),
    compared > 0 && `${counted(compared, "input")}, run on the original and on this code.`,
    probes > 0 && `${counted(probes, "generated input")}, compared between proposals.`,
    lines > 0 && !state.opening.project && `Lines run: ${covered} of ${lines}.`,
    dossier.rerun.size > 0 && "All of it was run a second time, in a fresh sandbox.",
  ].filter((sentence) => sentence !== false);
}

/** Sentences on what was not. */
export function uncheckedOf(state: CaseState, leader: Proposal | undefined): string[] {
  const obstacle = obstacleOf(state);
  if (obstacle) return [`Nothing was run. ${obstacle.message}`];
  const dossier = leader && state.dossiers.get(leader.hash);
  if (!leader || !dossier) return leader ? ["This code was never run."] : [];

  const uncovered = (state.opening.project ? [] : dossier.coverage)
    .filter(({ uncovered }) => uncovered.length > 0)
    .map(({ path, uncovered }) => {
      const noun = uncovered.length === 1 ? "line" : "lines";
      return `No test reached ${noun} ${listed(uncovered.slice(0, 12).map(String))} of ${path}.`;
    });
  const excused = turnsOf(state).flatMap(({ seat, fault }) =>
    fault ? [`${seat} dropped out. ${fault.message} ${fault.remedy}`] : [],
  );
  const spent = exhausted(state);
  const needsExample = !state.opening.project && !isChangeCase(state) && !leader.tests;
  const bare = needsExample && testsOfRank(state, "first").length === 0;
  const blocked = blockedTests(state, leader).length;
  const unreached = dossier.comparison?.unreached ?? [];
  return [
    ...(bare ? ["You gave no example, so nothing ties the code to a result that you want."] : []),
    ...(blocked > 0
      ? [`${counted(blocked, "test")} could not be run. ${blockageOf(state, leader)?.message}`]
      : []),
    ...(unreached.length > 0 ? [`No working input was found for ${listed(unreached)}.`] : []),
    ...(dossier.unchecked ? [dossier.unchecked] : []),
    ...uncovered,
    ...projectGaps(state, leader),
    ...new Set(excused),
    ...(spent ? [`The budget of ${spent} ran out, which may have cut the debate short.`] : []),
  ];
}

function mendedBy(state: CaseState, leader: Proposal): Test[] {
  return passesOf(state, leader, "open").filter(({ origin }) => origin === "project");
}

function projectGaps(state: CaseState, leader: Proposal): string[] {
  const baseline = baselineOf(state);
  if (!baseline) {
    const result = [...state.checks.values()].findLast(({ type }) => type === "baseline")?.result;
    if (result?.type !== "unavailable") return [];
    return [`The project's tests were not run. ${result.fault.message} ${result.fault.remedy}`];
  }
  const targets = [...testsOfRank(state, "reproduction"), ...mendedBy(state, leader)].map(
    ({ body }) => "name" in body && body.name,
  );
  const count = (status: string): number =>
    baseline.results.filter((test) => test.status === status && !targets.includes(test.name))
      .length;
  return [
    baseline.basis === "exit-status" &&
      "The test command gave only an exit status, not a result for each test.",
    count("fail") > 0 &&
      `${counted(count("fail"), "test")} failed before any change, and did not count against it.`,
    count("flaky") > 0 && `${counted(count("flaky"), "flaky test")} did not count.`,
  ].filter((sentence) => sentence !== false);
}
