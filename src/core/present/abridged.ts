// A follow-up's jurors read the earlier requests and tests, so any text of theirs, any test and any
// result may repeat them, in any words. Nothing can be searched for and taken out. What a stranger
// may see is therefore listed here field by field, and whatever a record gains later stays out.
import { liveTests, resultOf } from "../case/results.ts";
import { type CaseState } from "../case/state.ts";
import { foldEvents } from "../case/fold.ts";
import { counted } from "./text.ts";
import type { CaseEvent, Fact, Opening } from "../record/event.ts";
import type { Verdict } from "../record/verdict.ts";
import { offersCode, outcomeWords } from "./wording.ts";

const NO_ANSWER = "The answer draws on an earlier case, so this copy leaves it out.";

/**
 * The record that a link or an export shows. That of a follow-up is abridged, unless its owner chose
 * to show what it took over. It is numbered anew, and only ever grows at its end as the case goes on.
 */
export function recordToShow(events: CaseEvent[], withEarlier: boolean): CaseEvent[] {
  const [first] = events;
  const isFollowUp = first?.type === "case.opened" && first.opening.parentId !== undefined;
  if (withEarlier || !isFollowUp) return events;
  return events
    .flatMap((event, index) => {
      const fact = abridgedFact(event, () => foldEvents(events.slice(0, index + 1)));
      return fact ? [{ ...fact, at: event.at }] : [];
    })
    .map((event, index) => ({ ...event, seq: index + 1 }));
}

function abridgedFact(fact: Fact, stateThen: () => CaseState): Fact | undefined {
  const { type } = fact;
  if (type === "case.opened") return { type, opening: abridgedOpening(fact.opening) };
  if (type === "verdict.given") {
    return { type, verdict: abridgedVerdict(stateThen(), fact.verdict) };
  }
  if (type === "case.replied") return { type, text: NO_ANSWER };
  if (type === "user.spoke") return { type, text: fact.text };
  if (type === "question.answered") return { type, choice: fact.choice };
  if (type === "case.resumed") return { type, seats: fact.seats, budget: fact.budget };
  return type === "case.cancelled" ? { type } : undefined;
}

function abridgedOpening({ id, message, intake, preset, seats, budget }: Opening): Opening {
  const { kind, asks, goal, language } = intake;
  return {
    format: 1,
    abridged: true,
    id,
    message,
    intake: {
      kind,
      asks,
      goal,
      language,
      task: message,
      entry: { shape: intake.entry.shape, name: null, stub: null },
      mainFile: "",
      files: {},
      formats: {},
      examples: [],
      symptom: null,
      candidates: [],
      packages: [],
      leftOut: [],
      notes: [],
    },
    install: false,
    preset,
    seats,
    budget,
  };
}

function abridgedVerdict(state: CaseState, verdict: Verdict): Verdict {
  const { outcome, confidence, winner } = verdict;
  const showsCode = offersCode(state, verdict);
  const gaps = verdict.unchecked.length + (verdict.faked?.length ?? 0);
  return {
    outcome,
    confidence,
    confidenceReason: "This copy leaves out the reasons.",
    explanation: outcomeWords(state, verdict).meaning,
    ...(showsCode ? { files: verdict.files, removed: verdict.removed } : { files: {} }),
    patch: null,
    winner,
    checked: showsCode ? testCounts(state, verdict) : [],
    unchecked:
      gaps > 0 ? [`The whole verdict has ${counted(gaps, "note")} on what was not checked.`] : [],
    tally: [],
    dissent: [],
  };
}

function testCounts(state: CaseState, { proposalId = "" }: Verdict): string[] {
  const proposal = state.proposals.get(proposalId);
  if (!proposal) return [];
  const results = liveTests(state).map((test) => resultOf(state, proposal, test));
  const passed = results.filter((result) => result === "pass").length;
  const failed = results.filter((result) => result === "fail").length;
  if (passed + failed === 0) return [];
  return [`This code passed ${counted(passed, "test")} and failed ${failed || "none"}.`];
}
