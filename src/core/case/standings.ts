import type { Proposal } from "../record/debate.ts";
import type { Test } from "../record/test.ts";
import { compareUnseen, groupAlike, weightOf } from "./agreement.ts";
import { b4Score } from "./b4.ts";
import { gainsNothing, isUnchanged, keepsBehaviour, meritFor } from "./reference.ts";
import { remembered } from "./remembered.ts";
import {
  asserts,
  cellOf,
  isBreakdown,
  isUnstable,
  liveTests,
  ORIGINAL,
  type Rank,
  regresses,
  resultOf,
  testsOfRank,
} from "./results.ts";
import type { CaseState } from "./state.ts";
import { reportOn } from "./suites.ts";

/** Where the evidence puts the proposals. Each list is the head of the one before. */
export interface Standings {
  /** Every proposal that was not withdrawn, best first. */
  ranked: Proposal[];
  /** Those that nothing disqualifies. */
  survivors: Proposal[];
  /** Survivors level with the leader on all that binds, so that a ruling could still turn them. */
  contenders: Proposal[];
  /** Contenders that jurors' tests and agreement do not separate either. */
  finalists: Proposal[];
}

export const standingsOf = remembered(rank);

function rank(state: CaseState): Standings {
  const proposals = [...state.proposals.values()].filter(
    ({ id }) => id !== ORIGINAL && !state.withdrawn.has(id),
  );
  const tiers = tiersBy(proposals, (proposal) => demerits(state, proposal)).map((tier) =>
    tiersByMerit(state, tier),
  );
  const ranked = tiers.flat(2);
  const survivors = ranked.filter((proposal) => survives(state, proposal));
  const best = survivors.length > 0 ? (tiers[0] ?? []) : [];
  return { ranked, survivors, contenders: best.flat(), finalists: best[0] ?? [] };
}

/** One of each set of equal answers. */
export function distinct(proposals: Proposal[]): Proposal[] {
  return [...Map.groupBy(proposals, ({ hash }) => hash).values()].flatMap(
    (equals) => equals[0] ?? [],
  );
}

export function failuresOf(state: CaseState, proposal: Proposal, ...ranks: Rank[]): Test[] {
  return ranks
    .flatMap((rank) => testsOfRank(state, rank))
    .filter((test) => resultOf(state, proposal, test) === "fail");
}

export function passesOf(state: CaseState, proposal: Proposal, ...ranks: Rank[]): Test[] {
  return testsOfRank(state, ...ranks).filter((test) => resultOf(state, proposal, test) === "pass");
}

export function regressionsOf(state: CaseState, proposal: Proposal): Test[] {
  return testsOfRank(state, "open").filter((test) => regresses(state, proposal, test));
}

/** It broke down on every test, as code that does not even load would. */
export function isBroken(state: CaseState, proposal: Proposal): boolean {
  const cells = liveTests(state).map((test) => cellOf(state, proposal, test));
  // Code that hangs everywhere has most of its tests left unrun.
  const ran = cells.filter((cell) => cell?.status !== "fault");
  return ran.length > 0 && ran.every((cell) => cell && isBreakdown(cell));
}

export function survives(state: CaseState, proposal: Proposal): boolean {
  if (proposal.tests) return reportOn(state, proposal).passing.length > 0;
  if (!keepsBehaviour(state, proposal) || gainsNothing(state, proposal)) return false;
  // Of several reproductions some may belong to another bug, or be a juror's mistake. One must be mended.
  const unmended = failuresOf(state, proposal, "reproduction").length;
  const mendsNone = unmended > 0 && unmended === testsOfRank(state, "reproduction").length;
  return failuresOf(state, proposal, "first").length === 0 && !mendsNone;
}

/** What counts against a proposal whatever its rivals do, the gravest first. */
function demerits(state: CaseState, proposal: Proposal): number[] {
  if (proposal.tests) {
    const { passing, caught, covered } = reportOn(state, proposal);
    return [Number(passing.length === 0), -caught, -covered];
  }
  const binding = testsOfRank(state, "first", "reproduction");
  const failedBefore = testsOfRank(state, "open").filter((test) => test.origin === "project");
  const broken = isBroken(state, proposal);
  const failed = (rank: Rank): number =>
    (broken ? testsOfRank(state, rank) : failuresOf(state, proposal, rank)).length;
  return [
    failed("first"),
    failed("reproduction"),
    Number(!keepsBehaviour(state, proposal)),
    Number(gainsNothing(state, proposal)),
    binding.filter((test) => resultOf(state, proposal, test) === "unknown").length,
    binding.filter((test) => isUnstable(state, proposal, test)).length,
    Number(broken),
    state.dossiers.get(proposal.hash)?.tampered.length ?? 0,
    Number(proposal.swallows ?? false),
    failedBefore.filter((test) => resultOf(state, proposal, test) !== "pass").length,
    failuresOf(state, proposal, "upheld").length,
    regressionsOf(state, proposal).length,
    Number(proposal.text === undefined && isUnchanged(proposal)),
    -meritFor(state, proposal),
  ];
}

/** Orders proposals of equal demerit by jurors' tests, then by how many behave exactly alike. */
function tiersByMerit(state: CaseState, proposals: Proposal[]): Proposal[][] {
  const assertions = testsOfRank(state, "open").filter((test) => asserts(test.body));
  const passesBy = (proposal: Proposal): boolean[] =>
    assertions.map((test) => resultOf(state, proposal, test) === "pass");
  const groups = [...Map.groupBy(proposals, (proposal) => passesBy(proposal).join()).values()].map(
    (members) => ({
      members,
      size: weightOf(state, members),
      passes: members[0] ? passesBy(members[0]) : [],
    }),
  );
  const scores = new Map(groups.map((group) => [group, b4Score(group, groups)]));
  const alike = groupAlike(state, proposals);

  const tiers = tiersBy(proposals, (proposal) => {
    const group = groups.find(({ members }) => members.includes(proposal));
    const side = alike.find((members) => members.includes(proposal)) ?? [];
    const score = (group && scores.get(group)) ?? 0;
    return [-Math.round(score * 1e6), -weightOf(state, side)];
  });

  // Within a tier this only picks who leads until the vote: the most like the rest, and the least given to crashing.
  const likeness = (proposal: Proposal): number =>
    proposals.reduce((sum, other) => sum + compareUnseen(state, proposal, other).same, 0);
  return tiers.map((tier) =>
    tier.length === 1 ? tier : tiersBy(tier, (proposal) => [-likeness(proposal)]).flat(),
  );
}

/** Groups items with equal keys, and orders the groups by key, lowest first. */
function tiersBy<Item>(items: Item[], keyOf: (item: Item) => number[]): Item[][] {
  const keyed = items.map((item) => ({ item, key: keyOf(item) }));
  keyed.sort((first, second) => {
    const gaps = first.key.map((part, index) => part - (second.key[index] ?? 0));
    return gaps.find((gap) => gap !== 0) ?? 0;
  });
  const tiers = Map.groupBy(keyed, ({ key }) => key.join());
  return [...tiers.values()].map((tier) => tier.map(({ item }) => item));
}
