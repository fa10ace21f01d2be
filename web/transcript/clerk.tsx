import { Gavel, type LucideIcon, ScrollText } from "lucide-react";
import type { ReactNode } from "react";
import { counted } from "../../src/core/present/text.ts";
import { outcomeWords } from "../../src/core/present/wording.ts";
import type { Test } from "../../src/core/record/test.ts";
import { PlainText } from "../code/prose.tsx";
import {
  ProposalChip,
  ProposalChips,
  TestChip,
  TestInput,
  TestList,
  Value,
} from "../evidence/chips.tsx";
import { ProposalCode } from "../evidence/proposal-code.tsx";
import { AnchorButton } from "../viewer/anchor.tsx";
import { useCourt } from "../viewer/court.ts";
import { useVoice } from "../words/voice.ts";
import type { EntryOf } from "./entries.ts";

/** For a control that shows only while its message is pointed at or holds the focus. */
export const ON_HOVER =
  "size-6! opacity-0 group-focus-within:opacity-100 group-hover:opacity-100 pointer-coarse:opacity-60";

/** The clerk states facts that code worked out. Nothing that it says comes from a model. */
export function Clerk(props: { seq: number; icon?: LucideIcon; children: ReactNode }): ReactNode {
  const { seq, icon: Icon = ScrollText, children } = props;
  return (
    <article
      aria-label="Clerk"
      className="group relative flex gap-2.5 text-[0.8125rem] leading-6 text-muted sm:gap-3"
    >
      <span title="Clerk" className="grid h-6 w-8 shrink-0 place-items-center">
        <Icon />
      </span>
      <div className="min-w-0 flex-1 space-y-1.5 *:first:pr-6">{children}</div>
      <AnchorButton
        to={{ message: String(seq) }}
        className={`absolute top-0 right-0 ${ON_HOVER}`}
      />
    </article>
  );
}

export function PollQuestion({ entry: { seq, turn } }: { entry: EntryOf<"question"> }): ReactNode {
  const { state } = useCourt();
  const options = turn.poll?.options ?? [];
  const test = state.tests.get(turn.testId ?? "");
  if (!test) {
    return (
      <Clerk seq={seq}>
        <p>
          The evidence does not separate{" "}
          <ProposalChips ids={options.map(({ id }) => id).toSorted()} />. Each juror sees them
          unsigned, in a shuffled order.
        </p>
      </Clerk>
    );
  }
  return (
    <Clerk seq={seq} icon={Gavel}>
      <p>
        The jury is asked what <TestInput test={test} /> should do, in <TestChip id={test.id} />:
      </p>
      <ul className="list-disc pl-5">
        {options.map(({ id, shown }) => (
          <li key={id}>
            <PlainText text={shown} />
          </li>
        ))}
      </ul>
    </Clerk>
  );
}

const RULED = { upheld: "upheld", struck: "struck out", open: "left open" };

export function RulingNote({ entry: { seq, ruling } }: { entry: EntryOf<"ruling"> }): ReactNode {
  const test = useCourt().state.tests.get(ruling.testId);
  const say = useVoice();
  return (
    <Clerk seq={seq} icon={Gavel}>
      <p>
        <TestChip id={ruling.testId} /> is{" "}
        <strong className="font-semibold text-ink">{RULED[ruling.standing]}</strong> by{" "}
        {ruling.by === "user" ? say("you") : "the jury"}
        {ruling.wanted && test && (
          <>
            : <TestInput test={test} /> <Value>{ruling.wanted.shown}</Value>
          </>
        )}
        . <PlainText text={ruling.reason} />
      </p>
    </Clerk>
  );
}

function introduce(tests: Test[]): string {
  const many = counted(tests.length, "test");
  const origins = new Set(tests.map(({ origin }) => origin));
  switch (origins.size === 1 ? tests[0]?.origin : undefined) {
    case "user":
      return `Taken as yours: ${many}, which every proposal must pass.`;
    case "project":
      return "Entered from the project’s own suite:";
    case "reproduction":
      return "Entered as the reproduction, which a fix must get past:";
    case "search":
      return "Entered from the search, shrunk as far as it goes:";
    default:
      return `Entered: ${many}.`;
  }
}

export function EnteredTests({ entry: { seq, tests } }: { entry: EntryOf<"tests"> }): ReactNode {
  const say = useVoice();
  return (
    <Clerk seq={seq}>
      <p>{say(introduce(tests))}</p>
      <TestList tests={tests} />
    </Clerk>
  );
}

export function EnteredProposal({
  entry: { seq, proposal },
}: {
  entry: EntryOf<"proposal">;
}): ReactNode {
  const say = useVoice();
  return (
    <Clerk seq={seq}>
      <p>
        {proposal.candidate ? `“${proposal.candidate.label}”` : say("Your code")} is entered as{" "}
        <ProposalChip id={proposal.id} />.
      </p>
      <ProposalCode proposal={proposal} />
    </Clerk>
  );
}

export function VerdictNote({ entry: { seq, verdict } }: { entry: EntryOf<"verdict"> }): ReactNode {
  const { outcome, proposalId, question, fault } = verdict;
  const { state } = useCourt();
  const say = useVoice();
  const { title, meaning } = outcomeWords(state, verdict);
  const chosen = state.kind.delivers !== "report";
  const won = chosen && ["verified", "supported", "opinion"].includes(outcome);
  return (
    <Clerk seq={seq} icon={Gavel}>
      <p>
        <strong className="font-semibold text-ink">{title}.</strong>{" "}
        {won && proposalId ? (
          <>
            The jury finds for <ProposalChip id={proposalId} />.
          </>
        ) : (
          <PlainText text={fault?.message ?? say(question?.text ?? meaning)} />
        )}
      </p>
    </Clerk>
  );
}
