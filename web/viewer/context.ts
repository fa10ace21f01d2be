import { createContext, use } from "react";
import type { Action, Answer, Correction } from "../../src/core/api/cases.ts";
import type { CaseState } from "../../src/core/case/state.ts";
import type { Verdict } from "../../src/core/record/verdict.ts";
import type { CaseRecord } from "./case-record.ts";

/** What only the owner can do, with a key that may write. A share link, an export and a replay have none of it. */
export interface Controls {
  act: (action: Action) => Promise<unknown>;
  answer: (answer: Answer) => Promise<unknown>;
  /** Files the request again, read another way, and goes to the new case. */
  refile: (correction: Correction) => Promise<unknown>;
  resume: () => Promise<unknown>;
  fix: () => Promise<unknown>;
  askWhy: () => Promise<unknown>;
  /** Files a follow-up that has this test again. */
  retest: (source: string) => Promise<unknown>;
  unmask: (placeholder: string) => Promise<unknown>;
}

/** What the owner can fetch with the real values, where the record has placeholders. */
export interface Downloads {
  realVerdict: () => Promise<Verdict | undefined>;
  saveFiles: () => Promise<unknown>;
}

/** A proposal, a test, or with both the cell where they meet. */
export interface EvidenceTarget {
  proposalId?: string;
  testId?: string;
  /** A proposal to show beside the first. */
  rivalId?: string;
}

export interface ViewerState {
  state: CaseState;
  record: CaseRecord;
  inspect: (inspected: EvidenceTarget) => void;
  /** The reader filed the case. Unlike `controls`, this holds in a replay too. */
  owned: boolean;
  controls?: Controls;
  downloads?: Downloads;
  /** Links to a message or a cell start from this, when the page's own address is private. */
  shareUrl?: string;
}

export const ViewerContext = createContext<ViewerState | null>(null);

export function useViewer(): ViewerState {
  const viewer = use(ViewerContext);
  if (!viewer) throw new Error("This part belongs inside a CaseViewer.");
  return viewer;
}
