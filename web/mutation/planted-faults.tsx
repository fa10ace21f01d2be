import { Check, X } from "lucide-react";
import type { ReactNode } from "react";
import { HEADINGS } from "../../src/core/present/passages.ts";
import { counted } from "../../src/core/present/text.ts";
import type { PlantedFault } from "../../src/core/record/mutation.ts";
import type { Verdict } from "../../src/core/record/verdict.ts";
import { CodeBlock } from "../code/code-block.tsx";
import { CodeLine } from "../code/code-line.tsx";
import { Value } from "../evidence/chips.tsx";
import { Figures, Proportion } from "../ui/figure.tsx";
import { Fold } from "../ui/fold.tsx";
import { ShortList } from "../ui/short-list.tsx";
import { VerdictSection } from "../verdict/verdict-details.tsx";
import { useViewer } from "../viewer/context.ts";

export function PlantedFaults({ faults }: { faults: PlantedFault[] }): ReactNode {
  return (
    <ShortList items={faults} first={3} className="space-y-2">
      {({ path, line, before, after, caught }) => (
        <div className="overflow-hidden rounded-lg border bg-card text-[0.8125rem] leading-5 text-ink">
          <p className="flex items-center gap-1.5 border-b px-3 py-1.5 text-xs">
            {caught ? <Check className="text-pass" /> : <X className="text-fail" />}
            {caught ? "Caught" : "Missed"}
            <span className="ml-auto truncate font-mono text-muted">{path}</span>
          </p>
          <CodeLine line={{ text: before, number: line, change: "removed" }} />
          {after && <CodeLine line={{ text: after, number: line, change: "added" }} />}
        </div>
      )}
    </ShortList>
  );
}

export function Strength(strength: NonNullable<Verdict["strength"]>): ReactNode {
  const { faults, linesCovered, lines, possibleBugs } = strength;
  const { language } = useViewer().state.opening.intake;
  const caught = faults.filter((fault) => fault.caught);
  return (
    <>
      <VerdictSection title={HEADINGS.strength}>
        <div className="space-y-2">
          <Figures>
            <Proportion name="Caught" part={caught.length} whole={faults.length} noun="fault" />
            <Proportion name="Covered" part={linesCovered} whole={lines} noun="line" />
          </Figures>
          <p className="text-xs text-muted">
            A fault (a mutant) is one small change, planted in a copy of the code to see whether a
            test fails.
          </p>
          <PlantedFaults faults={faults.filter((fault) => !fault.caught)} />
          {caught.length > 0 && (
            <Fold label={`${counted(caught.length, "fault")} that they catch`}>
              <PlantedFaults faults={caught} />
            </Fold>
          )}
        </div>
      </VerdictSection>
      {possibleBugs.length > 0 && (
        <VerdictSection title={HEADINGS.possibleBugs}>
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
        </VerdictSection>
      )}
    </>
  );
}
