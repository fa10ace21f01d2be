import type { TurnName } from "../record/debate.ts";
import type { CaseState, CheckState } from "./state.ts";

export type Phase =
  "intake" | "reproduce" | "plan" | "propose" | "check" | "debate" | "vote" | "verdict";

const PHASES: Phase[] = [
  "intake",
  "reproduce",
  "plan",
  "propose",
  "check",
  "debate",
  "vote",
  "verdict",
];

const PHASE_OF_TURN: Record<TurnName, Phase> = {
  reply: "intake",
  harness: "intake",
  reproduce: "reproduce",
  plan: "plan",
  propose: "propose",
  answer: "propose",
  tests: "propose",
  revise: "debate",
  rule: "debate",
  object: "debate",
  sort: "debate",
  critique: "debate",
  vote: "vote",
  explain: "verdict",
};

function phaseOfCheck({ type, fresh }: CheckState): Phase {
  if (type === "reproduce") return "reproduce";
  if (type === "baseline" || type === "locate") return "intake";
  return fresh || type === "reach" ? "verdict" : "check";
}

/** The earliest phase with work under way. Checks and fresh proposals in mid-debate are debate. */
export function phaseOf(state: CaseState): Phase {
  if (state.verdict || state.reply !== undefined) return "verdict";
  const work = [
    ...[...state.turns.values()].map((turn) => ({ ...turn, phase: PHASE_OF_TURN[turn.name] })),
    ...[...state.checks.values()].map((check) => ({ ...check, phase: phaseOfCheck(check) })),
  ];
  const pending = work.filter(({ progress }) => progress === "pending");
  const latest = work.toSorted((first, second) => first.seq - second.seq).at(-1);
  const earliest = PHASES.find((phase) => pending.some((item) => item.phase === phase));
  const current = earliest ?? latest?.phase ?? "intake";
  const debating = work.some(({ phase }) => phase === "debate");
  return debating && (current === "propose" || current === "check") ? "debate" : current;
}
