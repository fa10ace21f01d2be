import { FileText } from "lucide-react";
import { type ReactNode, useState, useSyncExternalStore } from "react";
import { isAgent } from "../../src/core/case/agent-seats.ts";
import { survives } from "../../src/core/case/ranking.ts";
import type { CaseState, TurnState } from "../../src/core/case/state.ts";
import { type TurnResult, turnSentence } from "../../src/core/present/turns.ts";
import type { Proposal } from "../../src/core/record/debate.ts";
import { PlainText, Prose } from "../code/prose.tsx";
import { TestList, Words } from "../evidence/chips.tsx";
import { Harness, ProposalCode } from "../evidence/proposal-code.tsx";
import { IconButton } from "../ui/button.tsx";
import { Fold } from "../ui/fold.tsx";
import { Notice } from "../ui/notice.tsx";
import { AnchorButton } from "../viewer/anchor.tsx";
import { useViewer } from "../viewer/context.ts";
import { AuthorName, Avatar } from "../labels/roles.tsx";
import { ON_HOVER } from "./system-note.tsx";
import type { EntryOf } from "./entries.ts";
import { SpeechText } from "./speech.tsx";

export function JurorTurn({ entry }: { entry: EntryOf<"turn"> }): ReactNode {
  const { state, record } = useViewer();
  const [verbatim, setVerbatim] = useState(false);
  const speech = useSyncExternalStore(record.subscribe, () => record.speechOf(entry.turnId));
  const turn = state.turns.get(entry.turnId);
  if (!turn) return null;
  const { text = "", reasoning = "" } = turn.reply ?? speech ?? {};
  const pending = turn.progress === "pending";
  if (pending && !speech) return null;
  const isWorker = state.seats.some(({ id, model }) => id === turn.seat && isAgent(model));

  return (
    <article aria-busy={pending} className="group flex gap-2.5 sm:gap-3">
      <Avatar author={turn.seat} className={pending ? "outline-2 outline-offset-1" : undefined} />
      <div className="min-w-0 flex-1 space-y-2 max-sm:*:not-first:-ml-10.5">
        <div className="flex min-h-8 items-start pt-1">
          <p className="min-w-0 flex-1 leading-6">
            <AuthorName author={turn.seat} />{" "}
            <span className="text-muted">
              <Words of={turnSentence(turn, entry.result)} />
            </span>
          </p>
          {turn.reply && (
            <IconButton
              label="The reply as it was written"
              icon={FileText}
              aria-pressed={verbatim}
              className={ON_HOVER}
              onClick={() => setVerbatim(!verbatim)}
            />
          )}
          <AnchorButton to={{ message: String(entry.seq) }} className={ON_HOVER} />
        </div>
        {reasoning.trim() && (
          <Fold label={isWorker ? "Steps and edits" : "Reasoning"} open={isWorker && pending}>
            <p className="border-l-2 pl-3 text-[0.8125rem] leading-relaxed text-muted">
              <PlainText text={reasoning.trim()} />
            </p>
          </Fold>
        )}
        {verbatim ? (
          <pre className="rounded-lg bg-well p-3 text-xs leading-5 whitespace-pre-wrap wrap-anywhere">
            {text}
          </pre>
        ) : (
          <TurnBody turn={turn} result={entry.result} text={text} />
        )}
        {turn.unreadable && (
          <p className="text-[0.8125rem] text-muted">Not counted. {turn.unreadable}</p>
        )}
        {turn.fault && (
          <Notice tone="caution">
            {turn.fault.message} {turn.fault.remedy}
          </Notice>
        )}
      </div>
    </article>
  );
}

function TurnBody({
  turn,
  result,
  text,
}: {
  turn: TurnState;
  result: TurnResult;
  text: string;
}): ReactNode {
  const { state } = useViewer();
  const { ballot, proposal, tests, harness } = result;
  if (ballot?.choice) return ballot.reason && <BallotReason turn={turn} reason={ballot.reason} />;
  if (proposal && proposal.text === undefined) {
    const code = <ProposalCode proposal={proposal} />;
    const first = [...state.proposals.values()].find(({ hash }) => hash === proposal.hash);
    const isCopy = first && first.id !== proposal.id;
    const label = isCopy ? `The same code as ${first.id}` : failedDraft(state, proposal);
    const extracted = label ? <Fold label={label}>{code}</Fold> : code;
    return <SpeechText text={text} extracted={extracted} />;
  }
  if (harness) return <SpeechText text={text} extracted={<Harness source={harness} />} />;
  if (tests?.length) return <SpeechText text={text} extracted={<TestList tests={tests} />} />;
  return <SpeechText text={text} growing={turn.progress === "pending"} />;
}

/** A small model writes many drafts, and those that fail would bury the rest. */
function failedDraft(state: CaseState, proposal: Proposal): string | undefined {
  const fails = state.strategy.samplesManyDrafts && !survives(state, proposal);
  return fails && proposal.id !== state.verdict?.proposalId ? "A draft that fails" : undefined;
}

/** A reason speaks of the options by the letters that this juror saw. */
function BallotReason({ turn, reason }: { turn: TurnState; reason: string }): ReactNode {
  const key = (turn.poll?.options ?? [])
    .map(({ id, shown }, index) => ({
      letter: String.fromCharCode(65 + index),
      meaning: turn.name === "vote" ? id : shown,
    }))
    .filter(({ letter }) => new RegExp(`\\b${letter}\\b`).test(reason))
    .map(({ letter, meaning }) => `${letter} was ${meaning}`);
  return (
    <>
      <Prose text={reason} />
      {key.length > 0 && (
        <p className="text-xs text-muted">
          <PlainText text={`On this ballot, ${key.join("; ")}.`} />
        </p>
      )}
    </>
  );
}
