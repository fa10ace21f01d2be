import { reachOf } from "../case/reach.ts";
import {
  differencesOf,
  gainsFor,
  goalOf,
  isUnchanged,
  keepsBehaviour,
  behaviourChangesOf,
} from "../case/reference.ts";
import { failuresOf } from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import { movedTests, testsTurnedBy } from "../case/suite-effect.ts";
import { lineRanges } from "../present/line-ranges.ts";
import { counted, inlineCode, listed, paragraphs, plain } from "../present/text.ts";
import { nameOf } from "../present/wording.ts";
import type { Proposal } from "../record/debate.ts";
import type { BehaviourChange } from "../record/comparison.ts";
import type { Gain } from "../record/measurement.ts";
import type { Confidence } from "../record/verdict.ts";
import { graveDoubt } from "./confidence.ts";
import { accountOf, asOpinion } from "../present/explanation.ts";
import type { Finding } from "./finding.ts";
import { flawOf, rivalsFlaws, showMove } from "../present/flaws.ts";
import { changesNoCode, isRejected, isVerified } from "./grounds.ts";
import { type Shortfall, shortfallOf, turnsATest, whyUnproven } from "./shortfall.ts";
import { whyTestsBlocked } from "../present/stand-ins.ts";

/** Inputs on which a change must behave as the original does, for each level of confidence. */
const INPUTS = { high: 50, medium: 10 };
const MOVES_KEPT = 10;

const NO_INPUT = {
  message: "The jury found no input on which to run the code before and after.",
  remedy: "Give an example of a call, or a test that runs every changed line.",
};
const NOT_MEASURED = {
  message: "The jury could not measure whether this is better than the original.",
  remedy:
    "It measures Python, JavaScript and TypeScript, given a call with a list, a text or a number that can grow.",
};

/** The finding where the user's own code is the reference: an improvement, or a change to review. */
export function findingOnChange(state: CaseState, leader: Proposal): Finding {
  const improves = state.kind.needsGain;
  const moves = behaviourChangesOf(state, leader).slice(0, MOVES_KEPT);
  const gains = gainsFor(state, leader);
  const tests = movedTests(state, leader).slice(0, MOVES_KEPT);
  const figures = {
    moves,
    movedTests: tests.length > 0 ? tests.map(({ name, fails }) => ({ name, fails })) : undefined,
    improvement: improves ? { goal: goalOf(state), gains } : undefined,
  };
  if (isRejected(state, leader)) {
    return { ...figures, outcome: "rejected", ...rejection(state, leader, moves) };
  }

  const inputs = inputsCompared(state, leader);
  const why =
    whyUncompared(state, leader, inputs) ?? (improves && gains.length === 0 && NOT_MEASURED);
  if (why) {
    const confidence = sure("low", "No run shows whether the behaviour is kept.");
    return { ...figures, outcome: "opinion", ...confidence, explanation: asOpinion(why) };
  }

  const verified = isVerified(state, leader);
  const turned = testsTurnedBy(state, leader);
  const meant = differencesOf(state, leader).length;
  const held = [
    meant > 0 && "differs from the original only in ways that are meant, as far as the runs found",
    changesNoCode(state, leader) && "writes no line of code outside tests",
    inputs > 0 && meant === 0 && `gives the original's result on ${counted(inputs, "input")}`,
    verified ? "passes your tests" : inputs === 0 && "fails no test that was run",
  ].filter((clause) => clause !== false);
  const [gain] = gains;
  const lead = gain
    ? `${nameOf(leader)} ${showGain(gain)}. It ${listed(held)}.`
    : `The change ${listed(held)}.`;
  const isWeak = inputs === 0 && turned.length === 0 && !changesNoCode(state, leader);
  return {
    ...figures,
    outcome: verified ? "verified" : "supported",
    ...confidenceIn(state, leader, inputs, verified),
    explanation: paragraphs(
      [lead, ...rivalsFlaws(state, leader)].join(" "),
      accountOf(state, leader),
      moves[0]?.handled === false &&
        `It differs where the original crashes or hangs: it ${showMove(moves[0])}.`,
      turned[0]?.handled === false &&
        `It does something new: it passes ${counted(turned.length, "test")} in which the original ends in an error, such as ${inlineCode(turned[0].name)}.`,
      isWeak &&
        "The tests run every changed line. No other input was compared, so the behaviour may still differ on inputs that they do not try.",
    ),
  };
}

/** With no input to compare on, only tests that run all of the change, or fail without it, say anything. */
function whyUncompared(state: CaseState, leader: Proposal, inputs: number): Shortfall | undefined {
  const shortfall = shortfallOf(state, leader);
  const { by, unreached, changed } = reachOf(state, leader);
  if (shortfall && (by !== null || state.opening.project)) return whyUnproven(state, leader);
  const isTested = by === "own" && (unreached?.length === 0 || turnsATest(state, leader));
  if (!shortfall && (inputs > 0 || isTested || changed.length === 0)) return undefined;
  const missed = unreached?.length
    ? ` No passing test was seen to reach ${lineRanges(unreached, plain)}.`
    : "";
  return whyTestsBlocked(state, leader) ?? { ...NO_INPUT, message: NO_INPUT.message + missed };
}

function rejection(
  state: CaseState,
  leader: Proposal,
  moves: BehaviourChange[],
): Omit<Finding, "outcome"> {
  const flaw = flawOf(state, leader);
  if (state.kind.needsGain) {
    const closest = isUnchanged(leader)
      ? rivalsFlaws(state, leader).join(" ") || "Every juror left it as it was."
      : `The closest is ${nameOf(leader)}, but it ${flaw}.`;
    return {
      ...sure("low", "Other attempts might do better."),
      explanation: `Nothing beat the original, so keep it. ${closest}`,
    };
  }
  if (keepsBehaviour(state, leader) || failuresOf(state, leader, "required").length > 0) {
    return { ...sure("high", "The failure was seen twice."), explanation: `The change ${flaw}.` };
  }
  const handled = moves.filter((move) => move.handled).length;
  const tests = movedTests(state, leader).length;
  const where = [
    handled > 0 && `on at least ${counted(handled, "input")}`,
    tests > 0 && `in at least ${counted(tests, "test")}`,
  ];
  return {
    ...sure("high", "Both versions were run, and the difference was seen twice."),
    explanation: paragraphs(
      `The change alters what the code does, ${listed(where.filter((part) => part !== false))}. It ${flaw}.`,
      "That is a fault only if the change was meant to keep this behaviour.",
    ),
  };
}

function inputsCompared(state: CaseState, { hash }: Proposal): number {
  return state.evidence.get(hash)?.comparison?.inputs ?? 0;
}

function confidenceIn(
  state: CaseState,
  leader: Proposal,
  inputs: number,
  verified: boolean,
): Pick<Finding, "confidence" | "confidenceReason"> {
  const doubt = graveDoubt(state, leader);
  if (doubt) return sure("low", doubt);
  if (inputs === 0)
    return sure("low", "It relies on tests alone, and no other input was compared.");
  const uncalled = state.evidence.get(leader.hash)?.comparison?.unreached ?? [];
  const alike = `It matches the original on ${counted(inputs, "input")}`;
  if (reachOf(state, leader).unreached?.length !== 0) {
    return sure("low", `${alike}, but not all that it changes was seen to run.`);
  }
  if (uncalled.length > 0) {
    return sure(verified ? "medium" : "low", `${alike}, but not all that it affects was compared.`);
  }
  if (inputs < INPUTS.medium) return sure("low", `${alike}, which is few.`);
  if (!verified) return sure("medium", `${alike}, but none of your own tests confirms it.`);
  // Real code takes more sorts of input than a search covers, however many it runs.
  if (state.opening.project)
    return sure("medium", `${alike}, and passes your tests, but other inputs may still differ.`);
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
