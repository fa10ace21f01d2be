import { gainsFor, goalOf, isUnchanged, keepsBehaviour, movesOf } from "../case/reference.ts";
import { conductOf, isBreakdown, originalCell, testsOfRank } from "../case/results.ts";
import { failuresOf } from "../case/standings.ts";
import type { CaseState } from "../case/state.ts";
import { counted } from "../case/wording.ts";
import type { Proposal } from "../record/debate.ts";
import type { Gain, Move } from "../record/gauges.ts";
import type { Confidence } from "../record/verdict.ts";
import { graveDoubt } from "./confidence.ts";
import { accountOf, asOpinion } from "./explanation.ts";
import { type Finding, paragraphs } from "./finding.ts";
import { flawOf, nameOf, rivalsFlaws, showMove } from "./flaws.ts";
import { isRejected, isVerified, provenBy } from "./grounds.ts";
import { blockageOf } from "./stand-ins.ts";

/** Inputs on which a change must behave as the original does, for each level of confidence. */
const INPUTS = { high: 50, medium: 10 };
const MOVES_KEPT = 10;

const NO_INPUT = {
  message: "The jury found no input on which to run the code before and after.",
  remedy: "Give an example of a call, and it can compare the two.",
};
const NOT_MEASURED = {
  message: "The jury could not measure whether this is better than the original.",
  remedy:
    "It measures Python, JavaScript and TypeScript, given a call with a list, a text or a number that can grow.",
};

/** The finding where the user's own code is the reference: an improvement, or a change to review. */
export function findingOnChange(state: CaseState, leader: Proposal): Finding {
  const improves = state.opening.intake.kind === "improve";
  const moves = movesOf(state, leader).slice(0, MOVES_KEPT);
  const gains = gainsFor(state, leader);
  const figures = { moves, improvement: improves ? { goal: goalOf(state), gains } : undefined };
  if (isRejected(state, leader)) {
    return { ...figures, outcome: "rejected", ...rejection(state, leader, moves) };
  }

  const inputs = inputsCompared(state, leader);
  const isUnrun = inputs === 0 && provenBy(state, leader).length === 0;
  if (isUnrun || (improves && gains.length === 0)) {
    const why = isUnrun ? (blockageOf(state, leader) ?? NO_INPUT) : NOT_MEASURED;
    const explanation = asOpinion(why);
    return { ...figures, outcome: "opinion", ...sure("low", why.message), explanation };
  }

  const verified = isVerified(state, leader);
  const alike = inputs > 0 && `behaves as the original does on ${counted(inputs, "input")}`;
  const held = [alike, verified && "passes your tests"].filter(Boolean).join(", and ");
  const [gain] = gains;
  const lead = gain ? `${nameOf(leader)} ${showGain(gain)}. It ${held}.` : `The change ${held}.`;
  return {
    ...figures,
    outcome: verified ? "verified" : "supported",
    ...confidenceIn(state, leader, inputs, verified),
    explanation: paragraphs(
      [lead, ...rivalsFlaws(state, leader)].join(" "),
      accountOf(state, leader),
      moves[0] && `It differs where the original breaks down: it ${showMove(moves[0])}.`,
    ),
  };
}

function rejection(state: CaseState, leader: Proposal, moves: Move[]): Omit<Finding, "outcome"> {
  const flaw = flawOf(state, leader);
  if (state.opening.intake.kind === "improve") {
    const closest = isUnchanged(leader)
      ? rivalsFlaws(state, leader).join(" ") || "Every juror left it as it was."
      : `The closest is ${nameOf(leader)}, but it ${flaw}.`;
    return {
      ...sure("low", "Other attempts might do better."),
      explanation: `Nothing beat the original, so keep it. ${closest}`,
    };
  }
  if (keepsBehaviour(state, leader) || failuresOf(state, leader, "first").length > 0) {
    return { ...sure("high", "The failure was seen twice."), explanation: `The change ${flaw}.` };
  }
  const count = counted(moves.length, "input");
  return {
    ...sure("high", "Both versions were run, and the difference was seen twice."),
    explanation: paragraphs(
      `The change alters what the code does, on at least ${count}. It ${flaw}.`,
      "That is a fault only if the change was meant to keep this behaviour.",
    ),
  };
}

/** Generated inputs, or else the tests on which both could be seen to act alike. */
function inputsCompared(state: CaseState, leader: Proposal): number {
  const alike = testsOfRank(state, "open").filter((test) => {
    const before = originalCell(state, test);
    const handled = before && !isBreakdown(before) && before.status !== "wrong";
    return handled && conductOf(state, leader, test) !== null;
  });
  return Math.max(state.dossiers.get(leader.hash)?.comparison?.inputs ?? 0, alike.length);
}

function confidenceIn(
  state: CaseState,
  leader: Proposal,
  inputs: number,
  verified: boolean,
): Pick<Finding, "confidence" | "confidenceReason"> {
  const doubt = graveDoubt(state, leader);
  if (doubt) return sure("low", doubt);
  const unreached = state.dossiers.get(leader.hash)?.comparison?.unreached ?? [];
  const alike = `It matches the original on ${counted(inputs, "input")}`;
  if (unreached.length > 0) {
    return sure(verified ? "medium" : "low", `${alike}, but not all that it changes was run.`);
  }
  if (inputs < INPUTS.medium) return sure("low", `${alike}, which is few.`);
  if (!verified) return sure("medium", `${alike}, but none of your own tests bears it out.`);
  return sure(inputs >= INPUTS.high ? "high" : "medium", `${alike}, and passes your tests.`);
}

function sure(
  confidence: Confidence,
  confidenceReason: string,
): Pick<Finding, "confidence" | "confidenceReason"> {
  return { confidence, confidenceReason };
}

function showGain({ unit, before, after, size }: Gain): string {
  if (unit === "lines") return `is ${counted(after, "line")} long, where the original is ${before}`;
  if (unit === "levels") return `nests ${after} deep, where the original nests ${before}`;
  const figure = (value: number): string =>
    `${value.toLocaleString("en-GB", { maximumSignificantDigits: 2 })} ${unit === "ms" ? "ms" : "kB"}`;
  const verb = unit === "ms" ? "takes" : "needs";
  const at = size === undefined ? "" : ` at size ${size.toLocaleString("en-GB")}`;
  return `${verb} ${figure(after)}${at}, where the original ${verb} ${figure(before)}`;
}
