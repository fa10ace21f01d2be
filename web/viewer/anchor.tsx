import { Link2 } from "lucide-react";
import type { ReactNode } from "react";
import { CopyButton } from "../ui/copy.tsx";
import { type EvidenceTarget, useViewer } from "./context.ts";

/** What a link points at: `#message=12` or `#proposal=P1&test=T3`, and from an answer `#event-12` or `#test-T3`. */
export interface Anchor {
  message?: number;
  inspected?: EvidenceTarget;
}

export function readAnchor(hash: string): Anchor {
  const fields = new URLSearchParams(hash.slice(1).replace(/^(test|proposal|event)-/, "$1="));
  const proposalId = fields.get("proposal") ?? undefined;
  const testId = fields.get("test") ?? undefined;
  return {
    message: Number(fields.get("message") ?? fields.get("event")) || undefined,
    inspected: proposalId || testId ? { proposalId, testId } : undefined,
  };
}

interface AnchorButtonProps {
  to: { message: string } | { proposal: string; test: string };
  className?: string;
}

export function AnchorButton({ to, className }: AnchorButtonProps): ReactNode {
  const { shareUrl } = useViewer();
  const url = new URL(`#${new URLSearchParams(to).toString()}`, shareUrl ?? location.href);
  const label = `Copy a ${shareUrl ? "share link" : "link"} to this ${"message" in to ? "message" : "cell"}`;
  return <CopyButton icon={Link2} label={label} text={url.href} className={className} />;
}
