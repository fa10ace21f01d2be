import type { CaseRequest, CaseView } from "../../../src/core/api/cases.ts";
import type { Outcome, Verdict } from "../../../src/core/record/verdict.ts";
import type { TestServer } from "../../support/server.ts";

/** A mistrial is never allowed: nothing here needs a model, a package or much time. */
const ALLOWED = {
  succeed: ["verified", "supported"],
  "not succeed": ["rejected", "hung", "opinion"],
  "not be rejected": ["verified", "supported", "hung", "opinion"],
  "be decided": ["verified", "supported", "rejected", "hung", "opinion"],
} satisfies Record<string, Outcome[]>;

/** What the referee's runs demand of a verdict. */
export interface Demand {
  must: keyof typeof ALLOWED;
  because: string;
}

export async function verdictOn(server: TestServer, request: CaseRequest): Promise<Verdict> {
  const { id } = await server.json<CaseView>("/api/cases", request);
  let view: CaseView;
  do view = await server.json(`/api/cases/${id}?wait=120`);
  while (view.status === "open");
  if (!view.verdict) throw new Error(`The case has no verdict: ${JSON.stringify(view)}`);
  return view.verdict;
}

export function disagreementOver(verdict: Verdict, { must, because }: Demand): string | undefined {
  const allowed: Outcome[] = ALLOWED[must];
  if (allowed.includes(verdict.outcome)) return undefined;
  return `It must ${must}, since ${because}. It is ${verdict.outcome}: ${verdict.explanation}`;
}
