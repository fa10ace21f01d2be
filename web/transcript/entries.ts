import { ORIGINAL, resultOf } from "../../src/core/case/results.ts";
import type { CaseState } from "../../src/core/case/state.ts";
import type { Check, CheckResult } from "../../src/core/record/check.ts";
import type { Ballot, Proposal, Turn, TurnName } from "../../src/core/record/debate.ts";
import type { CaseEvent } from "../../src/core/record/event.ts";
import type { Cell } from "../../src/core/record/evidence.ts";
import type { Ruling, Test } from "../../src/core/record/test.ts";
import type { Question, Verdict } from "../../src/core/record/verdict.ts";

/** What came of a juror's turn. */
export interface Deeds {
  proposal?: Proposal;
  /** An earlier proposal with the very same code. */
  sameAs?: string;
  tests?: Test[];
  ballot?: Ballot;
  harness?: string;
  objected?: boolean;
  withdrew?: boolean;
  disputed?: boolean;
}

export interface Shown {
  test: Test;
  cell: Cell;
}

/** A check as it was read at the time, before any later ruling. */
export interface CheckSummary {
  proposalId: string;
  fresh: boolean;
  passed: number;
  faults: number;
  failures: Shown[];
  /** Inputs of which nothing was expected. */
  bare: Shown[];
}

type Content =
  | { type: "opening" }
  | { type: "heading"; text: string }
  | { type: "turn"; turnId: string; deeds: Deeds }
  | { type: "question"; turn: Turn }
  | { type: "runs"; runs: CheckSummary[] }
  | { type: "finding"; proposalId: string; result: Exclude<CheckResult, { type: "validate" }> }
  | { type: "proposal"; proposal: Proposal }
  | { type: "tests"; tests: Test[] }
  | { type: "ruling"; ruling: Ruling }
  | { type: "verdict"; verdict: Verdict }
  | { type: "remark"; text: string }
  | { type: "answer"; label: string }
  | { type: "note"; text: string };

/** One message of the transcript. `seq` is that of the event that began it. */
export type TranscriptEntry = Content & { seq: number; at: number };
export type EntryOf<Type extends TranscriptEntry["type"]> = Extract<
  TranscriptEntry,
  { type: Type }
>;

const HEADINGS: Partial<Record<TurnName, string>> = {
  reproduce: "Reproduction",
  plan: "Plan",
  propose: "Blind proposals",
  answer: "Blind answers",
  revise: "Debate",
  rule: "Debate",
  object: "Debate",
  critique: "Debate",
  vote: "Secret vote",
};

/** Turns a record into messages, one event at a time. An entry that changes is a new object. */
export class TranscriptWriter {
  readonly entries: TranscriptEntry[] = [];
  readonly #turnIndexes = new Map<string, number>();
  readonly #announced = new Set<string>();
  #question: Question | undefined;

  /** `state` has already taken the event in. */
  write(event: CaseEvent, state: CaseState): void {
    const add = (content: Content): void => {
      this.entries.push({ ...content, seq: event.seq, at: event.at });
    };
    switch (event.type) {
      case "case.opened":
        add({ type: "heading", text: "Intake" });
        return add({ type: "opening" });
      case "turn.requested": {
        const { turn } = event;
        const heading = HEADINGS[turn.name];
        if (heading && this.#isNew(heading)) add({ type: "heading", text: heading });
        if (turn.poll && this.#isNew(turn.poll.id)) add({ type: "question", turn });
        this.#turnIndexes.set(turn.id, this.entries.length);
        return add({ type: "turn", turnId: turn.id, deeds: {} });
      }
      case "proposal.made": {
        const { proposal } = event;
        const sameAs = [...state.proposals.values()].find(
          ({ id, hash }) => hash === proposal.hash && id !== proposal.id,
        )?.id;
        if (proposal.turnId) this.#credit(proposal.turnId, { proposal, sameAs });
        else if (proposal.id !== ORIGINAL) add({ type: "proposal", proposal });
        return;
      }
      case "tests.added":
        if (event.turnId) this.#credit(event.turnId, { tests: event.tests });
        else if (event.tests.length > 0) add({ type: "tests", tests: event.tests });
        return;
      case "harness.written":
        return this.#credit(event.turnId, { harness: event.source });
      case "proposal.withdrawn":
        return this.#credit(event.turnId, { withdrew: true });
      case "test.disputed":
        return this.#credit(event.turnId, { disputed: true });
      case "objection.raised":
        return this.#credit(event.objection.turnId, { objected: true });
      case "ballot.cast":
        return this.#credit(event.ballot.turnId, { ballot: event.ballot });
      case "check.finished": {
        const { result } = event;
        const check = state.checks.get(event.checkId);
        const proposalId = check?.proposalIds[0] ?? "";
        if (result.type !== "validate") return add({ type: "finding", proposalId, result });
        const run = readRun(state, check, result.evidence.cells);
        const last = this.entries.at(-1);
        if (last?.type !== "runs") return add({ type: "runs", runs: [run] });
        this.entries[this.entries.length - 1] = { ...last, runs: [...last.runs, run] };
        return;
      }
      case "test.ruled":
        return add({ type: "ruling", ruling: event.ruling });
      case "user.spoke":
        return add({ type: "remark", text: event.text });
      case "verdict.given":
        this.#question = event.verdict.question;
        return add({ type: "verdict", verdict: event.verdict });
      case "question.answered":
        return add({ type: "answer", label: this.#question?.choices[event.choice]?.label ?? "" });
      case "case.resumed":
        return add({ type: "note", text: "The case was resumed." });
      case "case.cancelled":
        return add({ type: "note", text: "The case was stopped." });
    }
  }

  #isNew(announcement: string): boolean {
    const isNew = !this.#announced.has(announcement);
    this.#announced.add(announcement);
    return isNew;
  }

  #credit(turnId: string, deeds: Deeds): void {
    const index = this.#turnIndexes.get(turnId) ?? -1;
    const entry = this.entries[index];
    if (entry?.type !== "turn") return;
    this.entries[index] = { ...entry, deeds: { ...entry.deeds, ...deeds } };
  }
}

function readRun(
  state: CaseState,
  check: Check | undefined,
  cells: Record<string, Cell>,
): CheckSummary {
  const proposalId = check?.proposalIds[0] ?? "";
  const proposal = state.proposals.get(proposalId);
  const results = Object.entries(cells).flatMap(([testId, cell]) => {
    const test = state.tests.get(testId);
    return test && proposal ? [{ test, cell, result: resultOf(state, proposal, test) }] : [];
  });
  return {
    proposalId,
    fresh: check?.fresh ?? false,
    passed: results.filter(({ result }) => result === "pass").length,
    faults: results.filter(({ result }) => result === "unknown").length,
    failures: results.filter(({ result }) => result === "fail"),
    bare: results.filter(({ result }) => result === "ran"),
  };
}
