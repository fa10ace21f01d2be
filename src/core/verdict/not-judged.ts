import type { CaseState } from "../case/state.ts";
import { listed, paragraphs } from "../present/text.ts";
import { changedPaths } from "../patch/change.ts";
import { LEFT_OUT_AS } from "../patch/left-out.ts";
import type { Proposal } from "../record/debate.ts";
import type { LeftOut } from "../record/files.ts";
import type { Verdict } from "../record/verdict.ts";

const PATHS_NAMED = 20;
const REMEDY = "Run the project's tests on that part yourself.";

function sentence(label: string, leftOut: LeftOut[]): string {
  const named = leftOut.map(({ path, reason }) => `${path} (${LEFT_OUT_AS[reason]})`);
  const paths = listed(named, PATHS_NAMED);
  return `${label}: what it does to ${paths} was not run, and is not judged.`;
}

/** Names the parts of the user's changes that could not be carried, and claims no more than the rest shows. */
export function withPartsNotJudged(
  state: CaseState,
  leader: Proposal | undefined,
  verdict: Verdict,
): Verdict {
  const { candidates } = state.opening.intake;
  const sentences = candidates.flatMap(({ label, leftOut }) =>
    leftOut ? sentence(label, leftOut) : [],
  );
  const named = { ...verdict, unchecked: [...sentences, ...verdict.unchecked] };
  const own = candidates[leader?.candidate?.index ?? -1];
  if (!own?.leftOut || verdict.outcome === "mistrial") return named;

  const gap = sentence(own.label, own.leftOut);
  const undecided = (confidenceReason: string, ran?: string): Verdict => ({
    ...named,
    outcome: "opinion",
    confidence: "low",
    confidenceReason,
    explanation: paragraphs(`${gap} ${REMEDY}`, ran),
    winner: undefined,
    question: undefined,
  });
  if (changedPaths(own).length === 0) {
    return { ...undecided("No part of the change could be run."), checked: [] };
  }
  // Files of secrets and ignored files are missing before the change too, so they explain no failure.
  const mayBeNeeded = own.leftOut.some(({ reason }) => reason !== "secret" && reason !== "ignored");
  if (verdict.outcome === "rejected" && mayBeNeeded) {
    const reason = "It failed without a part of the change that it may need.";
    return undecided(reason, `Without that part: ${verdict.explanation}`);
  }
  const explanation = paragraphs(verdict.explanation, gap);
  if (verdict.confidence !== "high" || verdict.outcome === "rejected")
    return { ...named, explanation };
  const confidenceReason = `${verdict.confidenceReason} But a part of the change was not run.`;
  return { ...named, explanation, confidence: "medium", confidenceReason };
}
