import type { ReactNode } from "react";
import { HEADINGS, movedTestSentence } from "../../src/core/present/passages.ts";
import type { Verdict } from "../../src/core/record/verdict.ts";
import { PlainText } from "../code/prose.tsx";
import { BehaviourChanges } from "../compare/behaviour-changes.tsx";
import { Improvement } from "../measure/gains.tsx";
import { Strength } from "../mutation/planted-faults.tsx";
import { Figures, Proportion } from "../ui/figure.tsx";
import { ShortList } from "../ui/short-list.tsx";
import { ReviewFindings } from "./review-findings.tsx";
import { VerdictSection } from "./verdict-details.tsx";

/** What was measured for a verdict. */
export function VerdictFigures({ verdict }: { verdict: Verdict }): ReactNode {
  const { moves, movedTests, strength, rate } = verdict;
  return (
    <>
      <Improvement verdict={verdict} />
      {moves && moves.length > 0 && (
        <VerdictSection title={HEADINGS.moves}>
          <BehaviourChanges moves={moves} first={3} />
        </VerdictSection>
      )}
      {movedTests && (
        <VerdictSection title={HEADINGS.movedTests}>
          <ShortList items={movedTests} first={3} className="space-y-1">
            {(test) => <PlainText text={movedTestSentence(test)} />}
          </ShortList>
        </VerdictSection>
      )}
      <ReviewFindings verdict={verdict} />
      {strength && <Strength {...strength} />}
      {rate && (
        <VerdictSection title={HEADINGS.rate}>
          <Figures>
            <Proportion name="Before" part={rate.before} whole={rate.runs} noun="run" />
            <Proportion name="After" part={rate.after} whole={rate.runs} noun="run" />
          </Figures>
        </VerdictSection>
      )}
    </>
  );
}
