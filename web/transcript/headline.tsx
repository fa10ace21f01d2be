import type { ReactNode } from "react";
import type { TurnState } from "../../src/core/case/state.ts";
import { clipped, counted } from "../../src/core/present/text.ts";
import type { Ballot, TurnName } from "../../src/core/record/debate.ts";
import { PlainText } from "../code/prose.tsx";
import { ProposalChip, TestChip } from "../evidence/chips.tsx";
import type { Deeds } from "./entries.ts";

/** `{on}` is the proposal that the turn is about, `{test}` its test, and `{made}` what it proposed. */
const WORDS: Record<TurnName, { during: string; after: string }> = {
  reply: { during: "is replying", after: "replies" },
  harness: { during: "is writing stand-ins", after: "writes no stand-ins" },
  reproduce: { during: "is trying to reproduce the bug", after: "tries to reproduce the bug" },
  plan: { during: "is planning", after: "sets out a plan" },
  propose: { during: "is writing a proposal", after: "makes no proposal" },
  tests: { during: "is writing tests", after: "adds no test" },
  revise: { during: "is answering for {on}", after: "leaves {on} as it is" },
  rule: { during: "is weighing {test}", after: "abstains on {test}" },
  object: { during: "is attacking {on}", after: "has no test against {on}" },
  answer: { during: "is answering", after: "gives no answer" },
  critique: { during: "is weighing the answers", after: "weighs the answers" },
  vote: { during: "is voting", after: "abstains" },
  explain: { during: "is explaining {on}", after: "explains {on}" },
};

function wordsFor(
  turn: TurnState,
  { proposal, tests, harness, objected, withdrew, disputed }: Deeds,
): string {
  if (turn.progress === "pending") return `${WORDS[turn.name].during}…`;
  if (turn.progress === "failed") return "could not answer";
  if (turn.progress === "stopped") return "was stopped";
  if (proposal?.parent)
    return turn.testId ? "revises {on} as {made}, after failing {test}" : "revises {on} as {made}";
  if (proposal) return "proposes {made}";
  if (harness) return "writes stand-ins for what the paste lacks, shared by all proposals";
  if (withdrew) return "withdraws {on}";
  if (disputed) return "stands by {on} and disputes {test}";
  if (!tests?.length) return WORDS[turn.name].after;
  const many = counted(tests.length, "test");
  return objected || turn.name === "object"
    ? `challenges {on} with ${many}`
    : `writes ${many}, seeing no proposal`;
}

/** What a juror did in a turn, to follow its name. */
export function Headline({ turn, deeds }: { turn: TurnState; deeds: Deeds }): ReactNode {
  if (deeds.ballot?.choice)
    return <Cast turn={turn} ballot={deeds.ballot} choice={deeds.ballot.choice} />;

  const on = turn.proposalId ?? deeds.proposal?.parent;
  const slots: Record<string, ReactNode> = {
    on: on ? <ProposalChip id={on} /> : "the leader",
    made: deeds.proposal && <ProposalChip id={deeds.proposal.id} />,
    test: turn.testId ? <TestChip id={turn.testId} proposalId={on} /> : "the test",
  };
  return (
    <span className="text-muted">
      {wordsFor(turn, deeds)
        .split(/\{(\w+)\}/)
        .map((part, index) => (
          <span key={index}>{index % 2 === 0 ? part : slots[part]}</span>
        ))}
    </span>
  );
}

function Cast({
  turn,
  ballot,
  choice,
}: {
  turn: TurnState;
  ballot: Ballot;
  choice: string;
}): ReactNode {
  const odds = ballot.odds?.[choice];
  const shown = turn.poll?.options.find(({ id }) => id === choice)?.shown ?? choice;
  return (
    <span className="text-muted">
      {turn.name === "vote" ? (
        <>
          votes for <ProposalChip id={choice} />
        </>
      ) : (
        <>
          rules:{" "}
          <span className="text-ink">
            <PlainText text={clipped(shown, 200)} />
          </span>
        </>
      )}
      {odds !== undefined && <span className="text-xs"> · {Math.round(odds * 100)}% sure</span>}
    </span>
  );
}
