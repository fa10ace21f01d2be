import type { ReactNode } from "react";
import { gainsFor } from "../../src/core/case/reference.ts";
import { ORIGINAL } from "../../src/core/case/results.ts";
import type { CaseState } from "../../src/core/case/state.ts";
import type { Proposal } from "../../src/core/record/debate.ts";
import { GainWords } from "../measure/gains.tsx";
import { ProposalChip } from "./chips.tsx";
import { Table } from "../ui/table.tsx";
import { useViewer } from "../viewer/context.ts";

/** By column. Equal answers are measured once. */
function scoresOf(state: CaseState, proposal: Proposal): Record<string, ReactNode> {
  const { comparison, assessment } = state.evidence.get(proposal.hash) ?? {};
  if (assessment) {
    const { cells, faults, coverage } = assessment;
    const covered = coverage.flatMap((file) => file.covered).length;
    const uncovered = coverage.flatMap((file) => file.uncovered).length;
    return {
      "Tests passing": `${cells.filter(({ status }) => status === "pass").length} of ${cells.length}`,
      "Faults caught": `${faults.filter(({ caught }) => caught).length} of ${faults.length}`,
      "Lines run": `${covered} of ${covered + uncovered}`,
    };
  }
  if (!comparison) return {};
  const changed = comparison.moves.some(({ handled }) => handled);
  const same = comparison.inputs > 0 ? "The same" : "Not compared";
  const [gain] = gainsFor(state, proposal);
  return {
    Inputs: comparison.inputs,
    Behaviour: changed ? <span className="text-fail">Changed</span> : same,
    ...(gain && { Gain: <GainWords gain={gain} /> }),
  };
}

/** The proposals side by side, on all that is measured and not passed or failed. */
export function Scores(): ReactNode {
  const { state } = useViewer();
  const rows = [...state.proposals.values()]
    .filter(({ id }) => id !== ORIGINAL)
    .map((proposal) => ({ id: proposal.id, scores: scoresOf(state, proposal) }));
  const columns = [...new Set(rows.flatMap(({ scores }) => Object.keys(scores)))];
  const title = state.kind.writes === "tests" ? "The tests’ strength" : "Against the original";
  if (columns.length === 0) return null;
  return (
    <section aria-label={title}>
      <h2 className="mb-2 font-serif text-xl">{title}</h2>
      <Table
        label="Proposals by measures"
        columns={["Proposal", ...columns]}
        rows={rows.map(({ id, scores }) => [
          <ProposalChip key={id} id={id} />,
          ...columns.map((column) => scores[column] ?? "–"),
        ])}
      />
    </section>
  );
}
