import { FlaskConical, Gauge, GitCompare } from "lucide-react";
import type { ReactNode } from "react";
import { gainsOf } from "../../src/core/case/gain.ts";
import { ORIGINAL } from "../../src/core/case/results.ts";
import { counted, inlineCode, listed } from "../../src/core/present/text.ts";
import { changeOf } from "../../src/core/present/passages.ts";
import type { ResultOf } from "../../src/core/record/check.ts";
import type { Assessment, Comparison, Measurement } from "../../src/core/record/gauges.ts";
import { PlainText } from "../code/prose.tsx";
import { ProposalChip } from "../evidence/chips.tsx";
import { Clerk } from "../transcript/clerk.tsx";
import { Fold } from "../ui/fold.tsx";
import { useCourt } from "../viewer/court.ts";
import { Growth } from "./growth.tsx";
import { Moves, PlantedFaults } from "./lists.tsx";

interface GaugeFindingProps {
  seq: number;
  proposalId: string;
  result: ResultOf<"compare" | "measure" | "assess">;
}

function compared({ inputs, moves, unreached }: Comparison): string {
  const moved = moves.some(({ handled }) => handled);
  const outcome = moved ? "its behaviour moves" : "behaves the same on all";
  const run =
    inputs > 0 || moved
      ? `is run beside the original on ${counted(inputs, "input")}, and ${outcome}.`
      : "could not be compared with the original.";
  const names = listed(unreached.map(inlineCode));
  return names ? `${run} No working input was found for ${names}.` : run;
}

function assessed({ cells, faults }: Assessment): string {
  const passed = cells.filter(({ status }) => status === "pass").length;
  const caught = faults.filter((fault) => fault.caught).length;
  const tests = `has ${counted(cells.length, "test")}, with ${passed} passing on the code as it is.`;
  if (faults.length === 0) return tests;
  return `${tests} They catch ${caught} of ${counted(faults.length, "planted fault")}.`;
}

/** The clerk's report of a check that compares, measures or plants faults. */
export function GaugeFinding({ seq, proposalId, result }: GaugeFindingProps): ReactNode {
  if (result.type === "measure") return <Measured seq={seq} measured={result} />;
  const isComparison = result.type === "compare";
  const missed = isComparison ? [] : result.faults.filter(({ caught }) => !caught);
  return (
    <Clerk seq={seq} icon={isComparison ? GitCompare : FlaskConical}>
      <p>
        <ProposalChip id={proposalId} />{" "}
        <PlainText text={isComparison ? compared(result) : assessed(result)} />
      </p>
      {isComparison && <Moves moves={result.moves} first={1} />}
      {missed.length > 0 && (
        <Fold label={`${counted(missed.length, "fault")} that they miss`}>
          <PlantedFaults faults={missed} />
        </Fold>
      )}
    </Clerk>
  );
}

function Measured({ seq, measured }: { seq: number; measured: Measurement }): ReactNode {
  const { goal = "clarity" } = useCourt().state.opening.intake;
  const ids = Object.keys(measured.runs).filter((id) => id !== ORIGINAL);
  return (
    <Clerk seq={seq} icon={Gauge}>
      <p>Measured for {goal}, against the original:</p>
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
    </Clerk>
  );
}
