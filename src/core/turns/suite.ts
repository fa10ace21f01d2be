import { newProposal } from "../case/additions.ts";
import { NO_NEW_TEST, testsIn } from "../case/reply-tests.ts";
import { asserts, testsOfRank } from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import { suiteFiles } from "../case/suite-files.ts";
import { reportOn } from "../case/suites.ts";
import { testPrefill } from "../prompt/prefill.ts";
import type { Reply, Turn } from "../record/debate.ts";
import type { ReplyFacts, TurnType } from "./turn-type.ts";

/** A set of tests for the user's code, where the tests are the proposals. */
export const suite: TurnType = {
  varied: true,
  usesTools: true,
  prefill: testPrefill,
  read: readSuite,
};

/** A revision adds to the tests of its parent that passed. */
function readSuite(state: CaseState, turn: Turn, reply: Reply): ReplyFacts {
  const parent = state.proposals.get(turn.proposalId ?? "");
  const before = parent
    ? reportOn(state, parent).passing
    : testsOfRank(state, "required").flatMap(({ body }) => (body.form === "suite" ? [] : body));
  const known = new Set([...before, ...(parent?.tests ?? [])].map((body) => JSON.stringify(body)));
  const written = testsIn(state, reply).tests.filter(
    (body) => asserts(body) && !known.has(JSON.stringify(body)),
  );
  if (written.length === 0) return NO_NEW_TEST;
  const tests = [...before, ...written];
  const suite = { author: turn.seat, parent: parent?.id, turnId: turn.id, tests };
  const proposal = newProposal(state, { ...suite, files: suiteFiles(state, tests) });
  return [{ type: "proposal.made", proposal }];
}
