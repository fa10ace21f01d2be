import type { Proposal } from "../record/debate.ts";
import type { CaseState } from "./state.ts";
import { inlineCode } from "../present/text.ts";

/** Why the tests that it passes say nothing about it, to follow "it". */
export function evasionOf(state: CaseState, { detectsRunner, hash }: Proposal): string | undefined {
  if (detectsRunner)
    return `looks for a test runner or meddles with one, in ${inlineCode(detectsRunner)}`;
  const place = state.evidence.get(hash)?.reach?.alwaysEqual;
  return (
    place &&
    `returns an object that equals everything, at ${inlineCode(`${place.path}:${place.line}`)}`
  );
}
