import type { ReactNode } from "react";
import { resultsOf } from "../../src/core/case/findings.ts";
import { counted } from "../../src/core/present/text.ts";
import { figureName, HEADINGS, movedTestSentence } from "../../src/core/present/passages.ts";
import { amount } from "../../src/core/present/quantities.ts";
import type { Verdict } from "../../src/core/record/verdict.ts";
import { CodeBlock } from "../code/code-block.tsx";
import { PlainText } from "../code/prose.tsx";
import { Value } from "../evidence/chips.tsx";
import { Figure, Figures } from "../ui/figure.tsx";
import { Fold } from "../ui/fold.tsx";
import { ShortList } from "../ui/short-list.tsx";
import { Ground } from "../verdict/grounds.tsx";
import { useCourt } from "../viewer/court.ts";
import { Growth } from "./growth.tsx";
import { Moves, PlantedFaults } from "./lists.tsx";
import { Change } from "./scores.tsx";

/** What was measured for a verdict. */
export function VerdictGauges({ verdict }: { verdict: Verdict }): ReactNode {
  const { improvement, moves, movedTests, strength, rate } = verdict;
  return (
    <>
      {/* A gain means nothing for code that does something else. */}
      {improvement && !moves?.some(({ handled }) => handled) && (
        <Improvement {...improvement} proposalId={verdict.proposalId} />
      )}
      {moves && moves.length > 0 && (
        <Ground title={HEADINGS.moves}>
          <Moves moves={moves} first={3} />
        </Ground>
      )}
      {movedTests && (
        <Ground title={HEADINGS.movedTests}>
          <ShortList items={movedTests} first={3} className="space-y-1">
            {(test) => <PlainText text={movedTestSentence(test)} />}
          </ShortList>
        </Ground>
      )}
      {strength && <Strength {...strength} />}
      {rate && (
        <Ground title={HEADINGS.rate}>
          <Figures>
            <Share name="Before" part={rate.before} whole={rate.runs} noun="run" />
            <Share name="After" part={rate.after} whole={rate.runs} noun="run" />
          </Figures>
        </Ground>
      )}
    </>
  );
}

function Improvement({
  gains,
  proposalId = "",
}: NonNullable<Verdict["improvement"]> & Pick<Verdict, "proposalId">): ReactNode {
  const measured = resultsOf(useCourt().state, "measure").findLast(({ runs }) => runs[proposalId]);
  if (gains.length === 0) return null;
  return (
    <Ground title={HEADINGS.improvement}>
      <div className="space-y-2">
        <Figures>
          {gains.map((gain) => (
            <Figure key={gain.unit} name={figureName(gain)} value={<Change gain={gain} />}>
              {amount(gain.unit, gain.before)} → {amount(gain.unit, gain.after)}
            </Figure>
          ))}
        </Figures>
        {measured && <Growth measured={measured} ids={[proposalId]} />}
      </div>
    </Ground>
  );
}

function Share(props: { name: string; part: number; whole: number; noun: string }): ReactNode {
  const { name, part, whole, noun } = props;
  if (whole === 0) return null;
  return (
    <Figure name={name} value={`${part} of ${counted(whole, noun)}`}>
      <progress aria-hidden value={part} max={whole} className="bar w-full" />
    </Figure>
  );
}

function Strength(strength: NonNullable<Verdict["strength"]>): ReactNode {
  const { faults, linesCovered, lines, possibleBugs } = strength;
  const { language } = useCourt().state.opening.intake;
  const caught = faults.filter((fault) => fault.caught);
  return (
    <>
      <Ground title={HEADINGS.strength}>
        <div className="space-y-2">
          <Figures>
            <Share name="Caught" part={caught.length} whole={faults.length} noun="fault" />
            <Share name="Covered" part={linesCovered} whole={lines} noun="line" />
          </Figures>
          <p className="text-xs text-muted">
            A fault is one small change, planted in a copy of the code to see whether a test fails.
          </p>
          <PlantedFaults faults={faults.filter((fault) => !fault.caught)} />
          {caught.length > 0 && (
            <Fold label={`${counted(caught.length, "fault")} that they catch`}>
              <PlantedFaults faults={caught} />
            </Fold>
          )}
        </div>
      </Ground>
      {possibleBugs.length > 0 && (
        <Ground title={HEADINGS.possibleBugs}>
          <p className="mb-2 text-muted">
            Each of these fails on the code as it is, and was left out. The code or the test is
            wrong.
          </p>
          <ShortList items={possibleBugs} first={3} className="space-y-2">
            {({ test, shown }) => (
              <CodeBlock
                code={test}
                language={language}
                title={
                  <span className="py-1.5">
                    <Value>{shown}</Value>
                  </span>
                }
              />
            )}
          </ShortList>
        </Ground>
      )}
    </>
  );
}
