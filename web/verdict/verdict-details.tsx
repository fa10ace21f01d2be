import { CircleDashed, CircleDot, Drama } from "lucide-react";
import type { ReactNode } from "react";
import { dissentSentence, HEADINGS, votesOf } from "../../src/core/present/passages.ts";
import { proposalList } from "../../src/core/present/sentence.ts";
import type { Difference, Verdict } from "../../src/core/record/verdict.ts";
import { PlainText } from "../code/prose.tsx";
import { codeLine, ProposalChip, TestChip, Value, Words } from "../evidence/chips.tsx";
import { Harness } from "../evidence/proposal-code.tsx";
import { Fold } from "../ui/fold.tsx";
import { ShortList } from "../ui/short-list.tsx";
import { useViewer } from "../viewer/context.ts";
import { AuthorName } from "../labels/roles.tsx";
import { useVoice } from "../labels/voice.ts";

export function VerdictSection({
  title,
  children,
}: {
  title: string;
  children: ReactNode;
}): ReactNode {
  return (
    <section className="min-w-0 text-[0.8125rem] leading-5">
      <h3 className="eyebrow mb-1.5">{title}</h3>
      {children}
    </section>
  );
}

/** What a verdict rests on, and what it does not. */
export function VerdictDetails({ verdict }: { verdict: Verdict }): ReactNode {
  const { difference, checked, unchecked, tally, dissent, faked = [] } = verdict;
  const { harness } = useViewer().state;
  return (
    <>
      {difference && !verdict.question && <SmallestDifference difference={difference} />}
      <div className="flex flex-wrap gap-5 *:flex-1 *:basis-56 empty:hidden">
        <Sentences
          title={HEADINGS.checked}
          sentences={checked}
          icon={<CircleDot className="mt-0.5 text-muted" />}
        />
        <Sentences
          title={HEADINGS.unchecked}
          sentences={unchecked}
          icon={<CircleDashed className="mt-0.5 text-muted" />}
        />
      </div>
      <div className="space-y-1.5 empty:hidden">
        <Sentences
          title={HEADINGS.faked}
          sentences={faked}
          icon={<Drama className="mt-0.5 text-brass" />}
        />
        {harness && (
          <Fold label="The stubs that every proposal ran with">
            <Harness source={harness} />
          </Fold>
        )}
      </div>
      <div className="flex flex-wrap gap-5 *:flex-1 *:basis-56 empty:hidden">
        {tally.length > 0 && <Tally tally={tally} />}
        {dissent.length > 0 && (
          <VerdictSection title={HEADINGS.dissent}>
            <ShortList items={dissent} first={3} className="space-y-1.5">
              {(each) => (
                <>
                  {each.seat !== "user" && <AuthorName author={each.seat} />}{" "}
                  <Words of={dissentSentence(verdict, each)} />
                </>
              )}
            </ShortList>
          </VerdictSection>
        )}
      </div>
    </>
  );
}

function Sentences(props: { title: string; sentences: string[]; icon: ReactNode }): ReactNode {
  const say = useVoice();
  if (props.sentences.length === 0) return null;
  return (
    <VerdictSection title={props.title}>
      <ShortList items={props.sentences} first={8} className="space-y-1">
        {(sentence) => (
          <div className="grid grid-cols-[auto_minmax(0,1fr)] gap-2">
            {props.icon}
            <PlainText text={say(sentence)} />
          </div>
        )}
      </ShortList>
    </VerdictSection>
  );
}

function SmallestDifference({ difference }: { difference: Difference }): ReactNode {
  return (
    <VerdictSection title="The smallest input on which they differ">
      <div className="divide-y overflow-hidden rounded-lg border">
        <p className="flex items-baseline gap-2 bg-well px-3 py-2">
          <TestChip id={difference.testId} />
          <code className="min-w-0 font-semibold wrap-anywhere">{codeLine(difference.input)}</code>
        </p>
        {difference.sides.map(({ proposalIds, shown }, index) => (
          <p key={index} className="flex items-baseline justify-between gap-3 px-3 py-2">
            <Value>{shown}</Value>
            <span className="max-w-1/2 shrink-0 text-right text-muted">
              <Words of={proposalList(proposalIds)} />
            </span>
          </p>
        ))}
      </div>
    </VerdictSection>
  );
}

function Tally({ tally }: Pick<Verdict, "tally">): ReactNode {
  const total = tally.reduce((sum, { votes }) => sum + votes, 0);
  return (
    <VerdictSection title={HEADINGS.tally}>
      <div className="grid grid-cols-[auto_1fr_auto] items-center gap-x-2.5 gap-y-1.5">
        {tally.map(({ proposalId, votes }) => (
          <div key={proposalId} className="contents">
            <span className="text-muted">
              {proposalId ? <ProposalChip id={proposalId} /> : "Abstained"}
            </span>
            <progress aria-hidden value={votes} max={total} className="bar w-full" />
            <span className="text-muted tabular-nums">{votesOf({ proposalId, votes })}</span>
          </div>
        ))}
      </div>
    </VerdictSection>
  );
}
