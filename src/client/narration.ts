import { ORIGINAL, resultOf } from "../core/case/results.ts";
import type { CaseState } from "../core/case/state.ts";
import { showCell } from "../core/present/results.ts";
import { clipped, counted, inlineCode, listed } from "../core/present/text.ts";
import { reachSentence } from "../core/present/reach-wording.ts";
import { seatName } from "../core/present/wording.ts";
import type { Check, CheckResult } from "../core/record/check.ts";
import type { TurnName } from "../core/record/debate.ts";
import type { CaseEvent, Opening } from "../core/record/event.ts";
import type { Cell, Evidence } from "../core/record/evidence.ts";
import type { Test } from "../core/record/test.ts";
import { maskedSentence } from "../core/secrets/wording.ts";
import { showInput } from "../core/source/show-test.ts";

export interface Line {
  /** A seat's name, or "Clerk" for what code worked out. */
  speaker: string;
  text: string;
}

/** Turns whose whole effect is their words. */
const SPEECHES: TurnName[] = ["plan", "critique"];
const RULED = { upheld: "is upheld", struck: "is struck out", open: "is left open" };

export function oneLine(text: string, length = 200): string {
  return clipped(text.replaceAll(/\s+/g, " ").trim(), length);
}

/** An event as one line of the debate, or nothing. `state` has already taken the event in. */
export function narrate(event: CaseEvent, state: CaseState): Line | undefined {
  const by = (turnId: string | undefined, text: string): Line => ({
    speaker: seatName(state.turns.get(turnId ?? "")?.seat ?? "clerk"),
    text,
  });
  const clerk = (text: string | undefined): Line | undefined =>
    text ? by(undefined, text) : undefined;

  switch (event.type) {
    case "case.opened":
      return clerk(opened(event.opening));
    case "turn.finished": {
      const turn = state.turns.get(event.turnId);
      // An unreadable ballot is told as an abstention.
      if (event.unreadable && !turn?.poll)
        return by(turn?.id, `gives nothing usable. ${event.unreadable}`);
      const isSpeech = SPEECHES.some((name) => name === turn?.name);
      return isSpeech ? by(event.turnId, oneLine(event.reply.text)) : undefined;
    }
    case "turn.failed":
      return by(event.turnId, `could not answer. ${event.fault.message}`);
    case "proposal.made": {
      const { id, parent, candidate, turnId } = event.proposal;
      if (id === ORIGINAL) return undefined;
      if (!turnId) return clerk(`${candidate?.label ?? "Your code"} is entered as ${id}.`);
      return by(turnId, parent ? `revises ${parent} as ${id}.` : `proposes ${id}.`);
    }
    case "proposal.withdrawn":
      return by(event.turnId, `withdraws ${event.proposalId}.`);
    case "tests.added": {
      const many = counted(event.tests.length, "test");
      if (event.tests.length === 0) return undefined;
      if (event.turnId) return by(event.turnId, `writes ${many}.`);
      return event.tests[0]?.origin === "user" ? clerk(`Taken as yours: ${many}.`) : undefined;
    }
    case "test.disputed":
      return by(event.turnId, `disputes ${event.testId}.`);
    case "objection.raised": {
      const { turnId, proposalId, claim, testIds } = event.objection;
      if (testIds.length === 0) return by(turnId, `has no test against ${proposalId}.`);
      return by(turnId, `objects to ${proposalId}. ${oneLine(claim)}`);
    }
    case "test.ruled": {
      const { testId, standing, reason } = event.ruling;
      return clerk(`${testId} ${RULED[standing]}. ${oneLine(reason)}`);
    }
    case "ballot.cast": {
      const { turnId, choice, reason } = event.ballot;
      const turn = state.turns.get(turnId);
      if (choice === null) return by(turnId, "abstains.");
      if (turn?.name === "vote") return by(turnId, `votes for ${choice}. ${oneLine(reason)}`);
      const shown = turn?.poll?.options.find(({ id }) => id === choice)?.shown ?? choice;
      return by(turnId, `rules on ${turn?.testId}: ${oneLine(shown)}`);
    }
    case "check.finished":
      return clerk(found(state, state.checks.get(event.checkId), event.result));
    case "user.spoke":
      return { speaker: "You", text: oneLine(event.text) };
    default:
      return undefined;
  }
}

function opened({ intake, project, seats, secrets = [] }: Opening): string {
  const withheld = intake.leftOut.filter(({ reason }) => reason === "secret");
  const sentences = [
    `Case: ${intake.asks === "code" ? intake.kind : "question"}, in ${intake.language}, with ${counted(seats.length, "juror")}.`,
    project && `Project: ${counted(project.fileCount, "file")}.`,
    project?.testCommand && `Tests: ${inlineCode(project.testCommand)}.`,
    withheld.length > 0 &&
      `Secrets withheld: ${oneLine(listed(withheld.map(({ path }) => path)))}.`,
    maskedSentence(secrets),
    ...intake.notes,
  ];
  return sentences.filter(Boolean).join(" ");
}

function found(
  state: CaseState,
  check: Check | undefined,
  result: CheckResult,
): string | undefined {
  const subject = check?.proposalIds[0] ?? "";
  switch (result.type) {
    case "validate":
      return subject === ORIGINAL || check?.fresh
        ? undefined
        : ran(state, subject, result.evidence);
    case "search":
      return result.separating[0]
        ? `The proposals differ on ${inlineCode(showInput(result.separating[0]))}.`
        : undefined;
    case "reproduce":
      return result.attempts.some(({ reproduces }) => reproduces)
        ? "The bug is reproduced."
        : "No attempt showed the bug as reported.";
    case "baseline": {
      const { results } = result.suite;
      const failing = results.filter(({ status }) => status === "fail").length;
      return `Failing before any change: ${failing} of ${counted(results.length, "test")}.`;
    }
    case "locate": {
      const places = result.spans.map(({ name, path }) => `${inlineCode(name)} in ${path}`);
      return places.length > 0 ? `Opened ${listed(places.slice(0, 3))}.` : undefined;
    }
    case "compare":
      if (result.inputs + result.moves.length === 0)
        return `No input was found on which to compare ${subject} with the original.`;
      return `Beside the original, ${subject} differs on ${counted(result.moves.length, "input")}.`;
    case "reach":
      return reachSentence(subject, result);
    case "measure":
      return "The proposals were measured beside the original.";
    case "assess": {
      const caught = result.faults.filter((fault) => fault.caught).length;
      return `${subject} catches ${caught} of ${counted(result.faults.length, "planted fault")}.`;
    }
    case "unavailable":
    case "fault":
      return `A check could not run. ${result.fault.message} ${result.fault.remedy}`;
  }
}

function ran(
  state: CaseState,
  proposalId: string,
  { cells, effect }: Evidence,
): string | undefined {
  const proposal = state.proposals.get(proposalId);
  const results = Object.entries(cells).flatMap(([id, cell]) => {
    const test = state.tests.get(id);
    return test && proposal ? [{ test, cell, result: resultOf(state, proposal, test) }] : [];
  });
  const failure = results.find(({ result }) => result === "fail");
  if (failure)
    return `${proposalId} fails ${failure.test.id}: ${failed(failure.test, failure.cell)}`;
  const passed = results
    .filter(({ result }) => result === "pass")
    .filter(({ test }) => !effect || (test.body.form !== "suite" && test.body.form !== "project"))
    .reduce(
      (sum, { test: { body } }) => sum + (body.form === "suite" ? body.count : 1),
      effect?.passed ?? 0,
    );
  return passed > 0 ? `${proposalId} passes ${counted(passed, "test")}.` : undefined;
}

function failed({ body }: Test, cell: Cell): string {
  // A suite's report opens with the name of the first test that it lost.
  if (body.form === "suite") return oneLine(cell.behaviour.output?.split(/:?\n/)[0] ?? "", 120);
  const input = inlineCode(oneLine(showInput(body), 80));
  return body.form === "project" ? input : `${input} ${oneLine(showCell(cell), 120)}`;
}
