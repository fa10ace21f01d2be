import type { ReactNode } from "react";
import { resultsOf } from "../../src/core/case/findings.ts";
import { gainsOf } from "../../src/core/case/gain.ts";
import { ORIGINAL } from "../../src/core/case/results.ts";
import { changeOf, figureName, gainsIn, HEADINGS } from "../../src/core/present/passages.ts";
import { amount } from "../../src/core/present/quantities.ts";
import type { Gain, Measurement } from "../../src/core/record/measurement.ts";
import type { Verdict } from "../../src/core/record/verdict.ts";
import { ProposalChip } from "../evidence/chips.tsx";
import { Figure, Figures } from "../ui/figure.tsx";
import { Fold } from "../ui/fold.tsx";
import { VerdictSection } from "../verdict/verdict-details.tsx";
import { useViewer } from "../viewer/context.ts";
import { Growth } from "./growth.tsx";

const WAYS = { better: "text-pass", worse: "text-fail", same: "text-muted" };

export function GainWords({ gain }: { gain: Gain }): ReactNode {
  const { way, words } = changeOf(gain);
  return (
    <span title={figureName(gain)} className={`inline-block first-letter:uppercase ${WAYS[way]}`}>
      {words}
    </span>
  );
}

/** The verdict's proposal against the original. */
export function Improvement({ verdict }: { verdict: Verdict }): ReactNode {
  const { proposalId = "" } = verdict;
  const gains = gainsIn(verdict);
  const measured = resultsOf(useViewer().state, "measure").findLast(({ runs }) => runs[proposalId]);
  if (gains.length === 0) return null;
  return (
    <VerdictSection title={HEADINGS.improvement}>
      <div className="space-y-2">
        <Figures>
          {gains.map((gain) => (
            <Figure key={gain.unit} name={figureName(gain)} value={<GainWords gain={gain} />}>
              {amount(gain.unit, gain.before)} → {amount(gain.unit, gain.after)}
            </Figure>
          ))}
        </Figures>
        {measured && <Growth measured={measured} ids={[proposalId]} />}
      </div>
    </VerdictSection>
  );
}

/** Every proposal of one measurement against the original. */
export function Measured({ measured }: { measured: Measurement }): ReactNode {
  const { goal = "clarity" } = useViewer().state.opening.intake;
  const ids = Object.keys(measured.runs).filter((id) => id !== ORIGINAL);
  return (
    <>
      {ids.map((id) => {
        const [gain] = gainsOf(measured, goal, id);
        return (
          <p key={id}>
            <ProposalChip id={id} /> {gain ? changeOf(gain).words : "could not be measured"}
          </p>
        );
      })}
      {measured.sizes.length > 1 && (
        <Fold label="At growing sizes">
          <Growth measured={measured} ids={ids} />
        </Fold>
      )}
    </>
  );
}
