import {
  Bug,
  FlaskConical,
  Gauge,
  Gavel,
  GitCompare,
  type LucideIcon,
  ScrollText,
  Search,
  Terminal,
  TriangleAlert,
} from "lucide-react";
import type { ReactNode } from "react";
import { pollSentence } from "../../src/core/present/turns.ts";
import type { CheckResult } from "../../src/core/record/check.ts";
import type { CaseEvent } from "../../src/core/record/event.ts";
import { PlainText } from "../code/prose.tsx";
import { TestList, Words } from "../evidence/chips.tsx";
import { ProposalCode } from "../evidence/proposal-code.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { AnchorButton } from "../viewer/anchor.tsx";
import { useViewer } from "../viewer/context.ts";
import type { EntryOf } from "./entries.ts";
import { OpeningDetails } from "./opening-details.tsx";

const CheckDetails = onDemand(async () => (await import("./check-details.tsx")).CheckDetails);

/** By the type of an event, or of a check's result. */
const ICONS: Partial<Record<CaseEvent["type"] | CheckResult["type"], LucideIcon>> = {
  "test.ruled": Gavel,
  "test.restored": Gavel,
  "verdict.given": Gavel,
  search: Search,
  reach: Search,
  locate: Search,
  reproduce: Bug,
  baseline: Terminal,
  compare: GitCompare,
  measure: Gauge,
  assess: FlaskConical,
  unavailable: TriangleAlert,
  fault: TriangleAlert,
};

/** For a control that shows only while its message is pointed at or holds the focus. */
export const ON_HOVER =
  "size-6! opacity-0 group-focus-within:opacity-100 group-hover:opacity-100 pointer-coarse:opacity-60";

export function SystemNote(props: {
  seq: number;
  icon?: LucideIcon;
  children: ReactNode;
}): ReactNode {
  const { seq, icon: Icon = ScrollText, children } = props;
  return (
    <article
      aria-label="System"
      className="group relative flex gap-2.5 text-[0.8125rem] leading-6 text-muted sm:gap-3"
    >
      <span title="System" className="grid h-6 w-8 shrink-0 place-items-center">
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

export function EventNote({
  entry: { seq, event, sentence },
}: {
  entry: EntryOf<"system">;
}): ReactNode {
  return (
    <SystemNote
      seq={seq}
      icon={ICONS[event.type === "check.finished" ? event.result.type : event.type]}
    >
      <p>
        <Words of={sentence} />
      </p>
      {event.type === "case.opened" && <OpeningDetails opening={event.opening} />}
      {event.type === "proposal.made" && <ProposalCode proposal={event.proposal} />}
      {event.type === "tests.added" && <TestList tests={event.tests} />}
      {event.type === "check.finished" && <CheckDetails result={event.result} />}
    </SystemNote>
  );
}

export function PollQuestion({ entry: { seq, turn } }: { entry: EntryOf<"poll"> }): ReactNode {
  const { state } = useViewer();
  return (
    <SystemNote seq={seq} icon={turn.testId ? Gavel : undefined}>
      <p>
        <Words of={pollSentence(state, turn)} />
      </p>
      {turn.testId && (
        <ul className="list-disc pl-5">
          {turn.poll?.options.map(({ id, shown }) => (
            <li key={id}>
              <PlainText text={shown} />
            </li>
          ))}
        </ul>
      )}
    </SystemNote>
  );
}
