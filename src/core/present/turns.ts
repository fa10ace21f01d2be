import type { CaseState, TurnState } from "../case/state.ts";
import type { Ballot, Objection, Proposal, Turn, TurnName } from "../record/debate.ts";
import type { CaseEvent } from "../record/event.ts";
import type { Test } from "../record/test.ts";
import { showInput } from "../source/show-test.ts";
import { proposalList, type Sentence, words } from "./sentence.ts";
import { clipped, counted, listed } from "./text.ts";
import { seatName } from "./wording.ts";

const MOST_NAMED = 3;

/** What came of a juror's turn. */
export interface TurnResult {
  proposal?: Proposal;
  tests?: Test[];
  ballot?: Ballot;
  harness?: string;
  objection?: Objection;
  withdrew?: boolean;
  disputed?: boolean;
}

/** What an event adds to the result of a turn. Without a `turnId` it is no juror's doing. */
export function turnResultIn(event: CaseEvent): TurnResult & { turnId?: string } {
  switch (event.type) {
    case "proposal.made":
      return { turnId: event.proposal.turnId, proposal: event.proposal };
    case "tests.added":
      return { turnId: event.turnId, tests: event.tests };
    case "harness.written":
      return { turnId: event.turnId, harness: event.source };
    case "proposal.withdrawn":
      return { turnId: event.turnId, withdrew: true };
    case "test.disputed":
      return { turnId: event.turnId, disputed: true };
    case "objection.raised":
      return { turnId: event.objection.turnId, objection: event.objection };
    case "ballot.cast":
      return { turnId: event.ballot.turnId, ballot: event.ballot };
    default:
      return {};
  }
}

/** What a juror is doing or did in a turn, to follow its name. */
export function turnSentence(turn: TurnState, result: TurnResult = {}): Sentence {
  const { proposal, tests, ballot, harness, objection, withdrew, disputed } = result;
  const about = turn.proposalId ?? proposal?.parent;
  const on = about ? { proposal: about } : "the leader";
  const test = turn.testId ? { test: turn.testId, on: about } : "the test";
  const plainly: Record<TurnName, [during: Sentence, withNoResult: Sentence]> = {
    reply: [words`is replying`, words`replies`],
    harness: [words`is writing stubs`, words`writes no stubs`],
    reproduce: [words`is trying to reproduce the bug`, words`tries to reproduce the bug`],
    plan: [words`is planning`, words`sets out a plan`],
    propose: [words`is writing a proposal`, words`makes no proposal`],
    tests: [words`is writing tests`, words`adds no test`],
    revise: [words`is revising ${on}`, words`leaves ${on} as it is`],
    rule: [words`is ruling on ${test}`, words`abstains on ${test}`],
    object: [words`is looking for a bug in ${on}`, words`has no test against ${on}`],
    sort: [words`is sorting what the runs found`, words`says what is meant and what is not`],
    answer: [words`is answering`, words`gives no answer`],
    critique: [words`is comparing the answers`, words`compares the answers`],
    vote: [words`is voting`, words`abstains`],
    explain: [words`is explaining ${on}`, words`explains ${on}`],
  };
  const [during, withNoResult] = plainly[turn.name];

  if (turn.progress === "pending") return words`${during}…`;
  if (turn.progress === "failed") return words`could not answer`;
  if (turn.progress === "stopped") return words`was stopped`;
  if (ballot?.choice && !turn.findings) {
    const { choice, odds } = ballot;
    const sure = odds?.[choice] !== undefined && ` (${Math.round(odds[choice] * 100)}% sure)`;
    if (turn.name === "vote") return words`votes for ${{ proposal: choice }}${sure}`;
    const shown = turn.poll?.options.find(({ id }) => id === choice)?.shown ?? choice;
    return words`rules on ${test}${sure}: ${{ quote: clipped(shown, 200) }}`;
  }
  if (proposal) {
    const made = { proposal: proposal.id };
    const cause = turn.testId && words`, after failing ${test}`;
    return proposal.parent ? words`revises ${on} as ${made}${cause}` : words`proposes ${made}`;
  }
  if (harness) return words`writes stubs for what the pasted code lacks, shared by all proposals`;
  if (withdrew) return words`withdraws ${on}`;
  if (disputed) return words`keeps ${on} and disputes ${test}`;
  if (objection?.testIds.length)
    return words`challenges ${on} with ${counted(objection.testIds.length, "test")}`;
  if (objection?.claim) return words`remarks on ${on}, with no test`;
  if (!tests?.length) return withNoResult;
  const unseen = turn.name === "tests" && ", without seeing any proposal";
  return words`writes ${counted(tests.length, "test")}${unseen}`;
}

/** What a poll asks: a ruling on a test, or else a vote between proposals. */
export function pollSentence(state: CaseState, { testId, poll }: Turn): Sentence {
  const test = state.tests.get(testId ?? "");
  if (test) {
    return words`The jury is asked what ${{ input: showInput(test.body) }} should do, in ${{ test: test.id }}:`;
  }
  const ids = (poll?.options ?? []).map(({ id }) => id).toSorted();
  return words`The evidence does not separate ${proposalList(ids)}. Each juror sees them without their authors, in a shuffled order.`;
}

/** The seats whose replies have not begun. */
export function thinkingSentence(seats: string[]): string {
  if (seats.length === 0) return "";
  const names = seats.length > MOST_NAMED ? `${seats.length} jurors` : listed(seats.map(seatName));
  return `${names} ${seats.length === 1 ? "is" : "are"} thinking.`;
}
