import type { ReactNode } from "react";
import { counted } from "../../src/core/present/text.ts";
import type { CheckResult } from "../../src/core/record/check.ts";
import { BehaviourChanges } from "../compare/behaviour-changes.tsx";
import { Attempts, DiagnosisFacts } from "../evidence/reproduction.tsx";
import { SuiteReport } from "../evidence/suite-report.tsx";
import { Measured } from "../measure/gains.tsx";
import { PlantedFaults } from "../mutation/planted-faults.tsx";
import { Fold } from "../ui/fold.tsx";

/** The evidence behind the sentence about a check. */
export function CheckDetails({ result }: { result: CheckResult }): ReactNode {
  switch (result.type) {
    case "reproduce":
      return (
        <>
          <Attempts attempts={result.attempts} />
          {result.diagnosis && <DiagnosisFacts diagnosis={result.diagnosis} />}
        </>
      );
    case "baseline":
      return <SuiteReport suite={result.suite} />;
    case "compare":
      return <BehaviourChanges moves={result.moves} first={1} />;
    case "measure":
      return <Measured measured={result} />;
    case "assess": {
      const missed = result.faults.filter(({ caught }) => !caught);
      return (
        missed.length > 0 && (
          <Fold label={`${counted(missed.length, "fault")} that they miss`}>
            <PlantedFaults faults={missed} />
          </Fold>
        )
      );
    }
    default:
      return null;
  }
}
