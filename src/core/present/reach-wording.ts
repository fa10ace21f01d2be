import type { Reach } from "../record/gauges.ts";

/** What a reach check found, for the transcript. */
export function reachSentence(proposalId: string, { by }: Reach): string {
  if (by === null) return `No test that ${proposalId} passes was seen to run code that it changes.`;
  const whose = by === "own" ? "Your tests" : "Only the jury's tests";
  return `${whose} run code that ${proposalId} changes.`;
}
