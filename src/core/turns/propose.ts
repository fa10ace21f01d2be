import { analysisOf } from "../../languages/syntaxes.ts";
import { newProposal } from "../case/additions.ts";
import type { CaseState } from "../case/state.ts";
import { targetOf } from "../case/target.ts";
import { wordsOfUser } from "../case/user-words.ts";
import { changedPaths } from "../patch/change.ts";
import { TreeDraft } from "../patch/tree-draft.ts";
import { placeOf, planFor } from "../prompt/draft.ts";
import { codePrefill } from "../prompt/prefill.ts";
import { whySourceRefused } from "../read/replies/package-sources.ts";
import { readProposal } from "../read/replies/proposal.ts";
import type { Seat, Turn } from "../record/debate.ts";
import type { Files } from "../record/files.ts";
import { nameEntry } from "./plan.ts";
import type { Heard, ReplyFacts, TurnType } from "./turn-type.ts";

/** Code, written without sight of any rival. */
export const propose: TurnType = {
  varied: true,
  usesTools: true,
  variables: (state, seat) => ({ approach: planFor(state, seat) && approachOf(state, seat) }),
  prefill: codePrefill,
  read: readCode,
};

export function readCode(state: CaseState, turn: Turn, reply: Heard): ReplyFacts {
  const parent = state.proposals.get(turn.proposalId ?? "");
  // An agent's tree holds its earlier work too.
  const draft = new TreeDraft(state).apply(parent && !reply.change ? parent : { files: {} });
  const code = readProposal(reply, { ...targetOf(state), ...draft.tree });
  if ("unreadable" in code) return code;
  const refused = whySourceRefused(draft.tree.files, code.files, wordsOfUser(state));
  if (refused) return { unreadable: refused, correctable: true };
  const written = draft.apply({ ...code, files: completed(state, code.files) }).change();
  const change = changedPaths(written).length > 0 ? written : { files: codeAsItIs(state) };
  const proposal = newProposal(state, {
    author: turn.seat,
    parent: parent?.id,
    turnId: turn.id,
    ...change,
  });
  // Where a gain is needed a copy is a real answer, which loses: "this cannot be bettered".
  const isEmpty = changedPaths(change).length === 0 && !state.kind.needsGain;
  if (isEmpty || proposal.hash === parent?.hash) {
    return { unreadable: "The code is the same as before." };
  }
  return [...nameEntry(state, reply), { type: "proposal.made", proposal }];
}

function completed(state: CaseState, files: Files): Files {
  const complete = analysisOf(state.opening.intake.language)?.editing.withForgottenImports;
  if (!state.strategy.samplesManyDrafts || !complete) return files;
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, complete(text)]));
}

/** Leaving the code alone is an answer only where the user's new examples can show that it will do. */
function codeAsItIs({ kind, opening: { intake } }: CaseState): Files {
  const testable = intake.examples.some(({ meaning }) => meaning === "wanted");
  return kind.mayNeedNoCode && testable ? intake.files : {};
}

function approachOf(state: CaseState, seat: Seat): string {
  return String((Math.max(0, placeOf(state, seat) - 1) % 3) + 1);
}
