import type { Verdict } from "../record/verdict.ts";

/** The part of a verdict that depends on the kind of case. */
export type Finding = Pick<Verdict, "outcome" | "confidence" | "confidenceReason" | "explanation"> &
  Partial<Verdict>;
