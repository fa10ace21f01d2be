import { KINDS } from "../kinds/kinds.ts";
import type { Usage } from "../record/debate.ts";
import type { CaseEvent, Opening } from "../record/event.ts";
import { strategyFor } from "../strategies/strategies.ts";
import { addResult, forgetFaults } from "./proposal-evidence.ts";
import type { CaseState, Progress } from "./state.ts";

/** The state after a record's events, the first of which is always `case.opened`. */
export function foldEvents(events: readonly CaseEvent[]): CaseState {
  const [first, ...rest] = events;
  if (first?.type !== "case.opened") throw new Error("A record starts with case.opened.");
  const state = openState(first.opening, first.at);
  for (const event of rest) applyEvent(state, event);
  return state;
}

function openState(opening: Opening, at: number): CaseState {
  return {
    opening,
    openedAt: at,
    kind: KINDS[opening.intake.kind],
    strategy: strategyFor(opening, opening.seats),
    status: "open",
    lastSeq: 1,
    resumedAt: 0,
    seats: opening.seats,
    budget: opening.budget,
    usage: opening.reader?.usage ?? { modelCalls: 0, inputTokens: 0, outputTokens: 0 },
    spentMs: 0,
    busyUntil: 0,
    entry: opening.intake.entry,
    files: opening.intake.files,
    formats: opening.intake.formats,
    binaries: opening.intake.binaries,
    turns: new Map(),
    checks: new Map(),
    proposals: new Map(),
    withdrawn: new Set(),
    evidence: new Map(),
    tests: new Map(),
    rulings: new Map(),
    disputes: new Map(),
    objections: [],
    ballots: [],
    remarks: [],
    secrets: opening.secrets ?? [],
    answers: 0,
    oldTests: new Map(),
    meant: new Map(),
    additions: 0,
    install: opening.install ? "allowed" : "undecided",
  };
}

/** Changes the state in place, so that a long record folds in linear time. */
export function applyEvent(state: CaseState, event: CaseEvent): void {
  state.lastSeq = event.seq;
  switch (event.type) {
    case "case.opened":
      break;
    case "files.opened":
      state.files = { ...event.files, ...state.files };
      state.formats = { ...event.formats, ...state.formats };
      state.binaries = { ...event.binaries, ...state.binaries };
      break;
    case "entry.named":
      state.entry = event.entry;
      break;
    case "harness.written":
      state.harness = event.source;
      break;
    case "turn.requested":
      state.turns.set(event.turn.id, { ...event.turn, seq: event.seq, progress: "pending" });
      break;
    case "turn.finished": {
      const { reply, unreadable, correctable } = event;
      update(state.turns, event.turnId, { progress: "finished", reply, unreadable, correctable });
      spend(state, event.at, reply.ms, reply.usage);
      break;
    }
    case "turn.failed":
      update(state.turns, event.turnId, { progress: "failed", fault: event.fault });
      spend(state, event.at, event.ms, { modelCalls: 1, inputTokens: 0, outputTokens: 0 });
      break;
    case "turn.dropped":
      update(state.turns, event.turnId, { progress: "stopped" });
      spend(state, event.at, 0, { modelCalls: 1, inputTokens: 0, outputTokens: 0 });
      break;
    case "proposal.made":
      state.proposals.set(event.proposal.id, event.proposal);
      break;
    case "proposal.withdrawn":
      state.withdrawn.add(event.proposalId);
      break;
    case "tests.added":
      for (const test of event.tests) state.tests.set(test.id, test);
      if (state.turns.size > 0 && event.tests[0]?.origin === "user") state.additions++;
      break;
    case "test.disputed":
      state.disputes.set(event.testId, event.turnId);
      break;
    case "test.ruled": {
      const { ruling } = event;
      state.rulings.set(ruling.testId, [...(state.rulings.get(ruling.testId) ?? []), ruling]);
      break;
    }
    case "test.restored": {
      const rulings = state.rulings.get(event.testId) ?? [];
      const last = rulings.findLastIndex(
        ({ standing, by }) => standing !== "struck" || by !== "user",
      );
      if (last < 0) state.rulings.delete(event.testId);
      else state.rulings.set(event.testId, rulings.slice(0, last + 1));
      break;
    }
    case "objection.raised":
      state.objections.push(event.objection);
      break;
    case "check.requested":
      state.checks.set(event.check.id, { ...event.check, seq: event.seq, progress: "pending" });
      break;
    case "check.finished": {
      const { result } = event;
      const progress = result.type === "fault" ? "failed" : "finished";
      const check = update(state.checks, event.checkId, { progress, result });
      addResult(state, check, result);
      spend(state, event.at, event.ms);
      break;
    }
    case "ballot.cast":
      state.ballots.push(event.ballot);
      break;
    case "user.spoke":
      state.remarks.push({ text: event.text, readAs: event.readAs, seq: event.seq });
      break;
    case "secrets.noted": {
      const all = [...state.secrets, ...event.secrets];
      state.secrets = [...new Map(all.map((secret) => [secret.placeholder, secret])).values()];
      break;
    }
    case "verdict.given": {
      const { outcome } = event.verdict;
      state.verdict = event.verdict;
      state.status = outcome === "hung" || outcome === "mistrial" ? "waiting" : "closed";
      break;
    }
    case "question.answered": {
      const { choices = [], oldTests = [], finding } = state.verdict?.question ?? {};
      const means = choices[event.choice ?? -1]?.means;
      if (finding) state.meant.set(finding, means === "meant");
      else if (means === "install") state.install = "allowed";
      else if (means === "decline") state.install = "declined";
      else if (means !== "holds" && means !== "outdated") state.answers++;
      else for (const name of oldTests) state.oldTests.set(name, means);
      reopen(state);
      break;
    }
    case "case.replied":
      state.reply = event.text;
      state.status = "closed";
      break;
    case "case.resumed":
      state.seats = event.seats;
      state.strategy = strategyFor(state.opening, event.seats);
      state.budget = event.budget;
      state.resumedAt = event.seq;
      forgetFaults(state);
      reopen(state);
      break;
    case "case.cancelled":
      state.status = "cancelled";
      stopPending(state.turns);
      stopPending(state.checks);
      break;
  }
}

/** Puts a new object in the map, so that a view can tell by identity what changed. */
function update<Item>(items: Map<string, Item>, id: string, changes: Partial<Item>): Item {
  const item = items.get(id);
  if (!item) throw new Error(`The record ends ${id} without having begun it.`);
  const updated = { ...item, ...changes };
  items.set(id, updated);
  return updated;
}

function stopPending<Item extends { progress: Progress }>(items: Map<string, Item>): void {
  for (const [id, item] of items) {
    if (item.progress === "pending") items.set(id, { ...item, progress: "stopped" });
  }
}

function reopen(state: CaseState): void {
  state.status = "open";
  state.verdict = undefined;
}

function spend(state: CaseState, at: number, ms: number, usage?: Usage): void {
  state.spentMs += Math.max(0, at - Math.max(state.busyUntil, at - ms));
  state.busyUntil = at;
  if (usage) state.usage = addUsage(state.usage, usage);
}

export function addUsage(before: Usage, usage: Usage): Usage {
  return {
    modelCalls: before.modelCalls + usage.modelCalls,
    inputTokens: before.inputTokens + usage.inputTokens,
    outputTokens: before.outputTokens + usage.outputTokens,
    costUsd: totalCost(before, usage),
  };
}

/** Unknown as soon as any tokens were bought at an unknown price. */
function totalCost(...usages: Usage[]): number | undefined {
  const paid = usages.filter((usage) => usage.inputTokens + usage.outputTokens > 0);
  if (paid.length === 0 || paid.some((usage) => usage.costUsd === undefined)) return undefined;
  return paid.reduce((sum, usage) => sum + (usage.costUsd ?? 0), 0);
}
