import { addJurorTests } from "../case/additions.ts";
import { inputsNamed, testsIn } from "../case/reply-tests.ts";
import { asserts } from "../case/results.ts";
import { targetOf } from "../case/target.ts";
import { proposalOf } from "../case/work.ts";
import { findingsOf } from "../present/review-findings.ts";
import { clipped } from "../present/text.ts";
import { roomFor, showProposal } from "../prompt/exhibits.ts";
import { readRemarks } from "../read/replies/remarks.ts";
import { readTests } from "../read/replies/tests.ts";
import type { Fact } from "../record/event.ts";
import { showTest } from "../source/show-test.ts";
import { object, showUncovered } from "./object.ts";
import type { TurnType } from "./turn-type.ts";

const MOST_REMARKS = 8;
const TESTS_A_REMARK = 5;

/** A reading of the diff. Each remark is an objection, whose tests may show it. */
export const review: TurnType = {
  ...object,
  variables(state, seat, turn) {
    const change = proposalOf(state, turn);
    const found = findingsOf(state, change).map(({ shown }) => `- ${shown}`);
    return {
      proposal: showProposal(state, seat, change),
      uncovered: showUncovered(state, change),
      found: clipped(found.join("\n"), roomFor(seat) / 8),
    };
  },
  read(state, turn, reply) {
    const remarks = readRemarks(reply.text).slice(0, MOST_REMARKS);
    if (!state.strategy.trustsAssertions || !remarks.some(({ tests, claim }) => tests || claim)) {
      return (
        object.read?.(state, turn, { ...reply, text: remarks.length > 0 ? reply.text : "" }) ?? []
      );
    }
    const change = proposalOf(state, turn);
    // A test may call a function that only the change has.
    const target = { ...targetOf(state), files: { ...state.files, ...change.files } };
    const cited = remarks.map(({ claim, tests }) => {
      const own = { ...reply, text: tests, cut: false };
      const expecting = readTests(own, target).tests.filter(asserts).slice(0, TESTS_A_REMARK);
      const inputs = testsIn(state, own).tests;
      return [...(claim ? expecting : []), ...inputs, ...inputsNamed(state, claim, inputs)];
    });
    const added = addJurorTests(state, turn, cited.flat());
    const { language } = state.opening.intake;
    const known = [...state.tests.values(), ...(added[0]?.tests ?? [])];
    const objections = remarks.map(({ claim }, at): Fact => {
      const sources = cited[at]?.map((body) => showTest(body, language));
      const testIds = known
        .filter(({ body }) => sources?.includes(showTest(body, language)))
        .map(({ id }) => id);
      const objection = { turnId: turn.id, seat: turn.seat, proposalId: change.id, claim, testIds };
      return { type: "objection.raised", objection };
    });
    return [...added, ...objections];
  },
};
