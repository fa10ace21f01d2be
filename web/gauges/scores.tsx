import type { ReactNode } from "react";
import { gainsOf } from "../../src/core/case/gain.ts";
import { ORIGINAL } from "../../src/core/case/results.ts";
import type { CaseState } from "../../src/core/case/state.ts";
import { changeOf, figureName } from "../../src/core/export/passages.ts";
import type { Gain } from "../../src/core/record/gauges.ts";
import type { Proposal } from "../../src/core/record/debate.ts";
import { ProposalChip } from "../evidence/chips.tsx";
import { Table } from "../ui/table.tsx";
import { useCourt } from "../viewer/court.ts";

const WAYS = { better: "text-pass", worse: "text-fail", same: "text-muted" };

export function Change({ gain }: { gain: Gain }): ReactNode {
  const { way, words } = changeOf(gain);
  return (
    <span title={figureName(gain)} className={`inline-block first-letter:uppercase ${WAYS[way]}`}>
      {words}
    </span>
  );
}

/** By column, from the latest check of each type on this code. Equal answers are checked once. */
function scoresOf(state: CaseState, { hash }: Proposal): Record<string, ReactNode> {
  const scores: Record<string, ReactNode> = {};
  for (const { proposalIds, result } of state.checks.values()) {
    const id = proposalIds.find((checked) => state.proposals.get(checked)?.hash === hash);
    if (!id) continue;
    if (result?.type === "compare") {
      const moved = result.moves.some(({ handled }) => handled);
      const same = result.inputs > 0 ? "The same" : "Not compared";
      scores.Inputs = result.inputs;
      scores.Behaviour = moved ? <span className="text-fail">Moved</span> : same;
    } else if (result?.type === "measure") {
      const [gain] = gainsOf(result, state.opening.intake.goal ?? "clarity", id);
      scores.Gain = gain && <Change gain={gain} />;
    } else if (result?.type === "assess") {
      const covered = result.coverage.flatMap((file) => file.covered).length;
      const uncovered = result.coverage.flatMap((file) => file.uncovered).length;
      const passed = result.cells.filter(({ status }) => status === "pass").length;
      const caught = result.faults.filter((fault) => fault.caught).length;
      scores["Tests passing"] = `${passed} of ${result.cells.length}`;
      scores["Faults caught"] = `${caught} of ${result.faults.length}`;
      scores["Lines run"] = `${covered} of ${covered + uncovered}`;
    }
  }
  return scores;
}

/** The proposals side by side, on all that is measured and not passed or failed. */
export function Scores(): ReactNode {
  const { state } = useCourt();
  const rows = [...state.proposals.values()]
    .filter(({ id }) => id !== ORIGINAL)
    .map((proposal) => ({ id: proposal.id, scores: scoresOf(state, proposal) }));
  const columns = [...new Set(rows.flatMap(({ scores }) => Object.keys(scores)))];
  const title =
    state.opening.intake.kind === "test" ? "The tests’ strength" : "Beside the original";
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
