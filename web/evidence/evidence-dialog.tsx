import type { ReactNode } from "react";
import { type EvidenceTarget, useViewer } from "../viewer/context.ts";
import { ProposalDialog } from "./proposal-dialog.tsx";
import { TestDialog } from "./test-dialog.tsx";

export function EvidenceDialog({
  inspected,
  onClose,
}: {
  inspected: EvidenceTarget;
  onClose: () => void;
}): ReactNode {
  const { state } = useViewer();
  const test = state.tests.get(inspected.testId ?? "");
  const proposal = state.proposals.get(inspected.proposalId ?? "");
  const rival = state.proposals.get(inspected.rivalId ?? "");
  if (test) return <TestDialog test={test} proposal={proposal} onClose={onClose} />;
  return proposal && <ProposalDialog proposal={proposal} rival={rival} onClose={onClose} />;
}
