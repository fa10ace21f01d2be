import type { ReactNode } from "react";
import { type Exhibit, useCourt } from "../viewer/court.ts";
import { ProposalDialog } from "./proposal-dialog.tsx";
import { TestDialog } from "./test-dialog.tsx";

export function ExhibitDialog({
  exhibit,
  onClose,
}: {
  exhibit: Exhibit;
  onClose: () => void;
}): ReactNode {
  const { state } = useCourt();
  const test = state.tests.get(exhibit.testId ?? "");
  const proposal = state.proposals.get(exhibit.proposalId ?? "");
  const rival = state.proposals.get(exhibit.rivalId ?? "");
  if (test) return <TestDialog test={test} proposal={proposal} onClose={onClose} />;
  return proposal && <ProposalDialog proposal={proposal} rival={rival} onClose={onClose} />;
}
