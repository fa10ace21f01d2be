import { type ReactNode, use } from "react";
import { Link } from "wouter";
import { readSaved } from "../shell/saved.ts";
import { ViewerContext } from "./context.ts";

const TO_EVIDENCE = /^\/cases\/([\w-]+)(#(?:test|proposal|event)-[\w-]+)?$/;

/** The key under which this browser keeps the address of a share that it has opened. */
export function shareKey(caseId: string): string {
  return `share.${caseId}`;
}

interface EvidenceLinkProps {
  href: string;
  children: ReactNode;
  /** For an address that is not one of our own links to evidence. */
  otherwise: ReactNode;
}

/** A link in an answer to "Why?". One share opens no other, so a viewer needs a link to that case too. */
export function EvidenceLink({ href, children, otherwise }: EvidenceLinkProps): ReactNode {
  const viewer = use(ViewerContext);
  const [, caseId, hash = ""] = TO_EVIDENCE.exec(href) ?? [];
  if (!caseId || viewer?.state.opening.intake.asks !== "why") return otherwise;
  const page = viewer.owned ? `/cases/${caseId}` : readSaved("localStorage", shareKey(caseId));
  if (!page) return children;
  return (
    <Link href={page + hash} className="link font-medium">
      {children}
    </Link>
  );
}
