import { diagnosisOf, obstacleOf } from "../case/findings.ts";
import { rulingOf, testsOfRank } from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import { counted, inlineCode } from "../case/wording.ts";
import { showExpected } from "../procedure/disputes.ts";
import { finalBallots } from "../procedure/vote.ts";
import { turnsOf } from "../procedure/work.ts";
import type { Proposal } from "../record/debate.ts";
import type { Fault } from "../record/fault.ts";
import type { Outcome } from "../record/verdict.ts";
import { showInput } from "../source/show-test.ts";
import { tallyOf } from "./dissent.ts";
import { flawOf, nameOf, phrase, rivalsFlaws } from "./flaws.ts";
import { provenBy } from "./grounds.ts";
import { mistrialOf } from "./mistrial.ts";
import { notReproduced } from "./not-reproduced.ts";
import { blockageOf } from "./stand-ins.ts";

const UNTESTED = {
  message: "No test with a known result bears this code out.",
  remedy: "Give an example of an input and its result, and the jury can check the code.",
};

/** A few paragraphs of Markdown: the finding, what was wrong, why this works, and what was assumed. */
export function explain(state: CaseState, outcome: Outcome, leader: Proposal | undefined): string {
  return paragraphsFor(state, outcome, leader).filter(Boolean).join("\n\n");
}

function paragraphsFor(state: CaseState, outcome: Outcome, leader: Proposal | undefined): string[] {
  if (outcome === "mistrial") {
    const fault = mistrialOf(state, leader);
    return [`${fault?.message} ${fault?.remedy}`];
  }
  if (outcome === "not_reproduced") return notReproduced(state, leader);
  if (outcome === "opinion") {
    const why = obstacleOf(state) ?? blockageOf(state, leader) ?? UNTESTED;
    return [leader?.text ?? "", asOpinion(why)];
  }
  if (!leader) {
    return [
      outcome === "hung" ? "The jury needs your leave to go on." : "Every proposal was withdrawn.",
    ];
  }
  if (outcome === "rejected") {
    return [
      `No proposal holds up. The closest is ${nameOf(leader)}, but it ${flawOf(state, leader)}.`,
    ];
  }
  return [
    [
      findingOf(state, outcome, leader),
      bugOf(state),
      ...rivalsFlaws(state, leader),
      levelVote(state),
    ]
      .filter(Boolean)
      .join(" ")
      .trim(),
    accountOf(state, leader),
    assumptions(state).join(" "),
  ];
}

export function asOpinion({ message, remedy }: Pick<Fault, "message" | "remedy">): string {
  return `This is an opinion, not a finding. ${message} ${remedy}`.trim();
}

/** What a juror said of how the winner works, without code or a last sentence that was cut off. */
export function accountOf(state: CaseState, leader: Proposal): string {
  const turn = turnsOf(state, "explain").findLast(({ proposalId }) => proposalId === leader.id);
  const prose = turn?.reply?.text.split("```")[0]?.trim() ?? "";
  return /^.*[.!?](?=\s|$)/s.exec(prose)?.[0] ?? "";
}

function findingOf(state: CaseState, outcome: Outcome, leader: Proposal): string {
  const name = nameOf(leader);
  if (outcome === "hung") return `${name} leads, but one question needs you.`;
  if (outcome === "supported") return `${name} stood up best to the tests that the jury could run.`;
  const proofs = provenBy(state, leader).length;
  if (state.opening.intake.kind === "fix") {
    return `${name} mends ${counted(proofs, "failing test")} and breaks none.`;
  }
  if (state.opening.project) return `${name} passes your tests, and the project's own still pass.`;
  return `${name} passes your ${proofs === 1 ? "test" : `${proofs} tests`}.`;
}

function bugOf(state: CaseState): string {
  const diagnosis = diagnosisOf(state);
  if (!diagnosis?.frame || diagnosis.error.type === "AssertionError") return "";
  const { error, frame } = diagnosis;
  return `The original raised ${inlineCode(error.type)} at ${inlineCode(`${frame.path}:${frame.line}`)}.`;
}

function levelVote(state: CaseState): string {
  const [first, second] = tallyOf(state).filter(({ proposalId }) => proposalId !== null);
  if (!second || first?.votes !== second.votes) return "";
  return finalBallots(state).some(({ odds }) => odds)
    ? "The vote was level, so the jurors' odds decided it."
    : "The vote was level, so the proposal that led before it stands.";
}

function assumptions(state: CaseState): string[] {
  return testsOfRank(state, "upheld")
    .filter(({ body }) => body.form === "call")
    .slice(0, 2)
    .map((test) => {
      const result = rulingOf(state, test)?.wanted?.shown ?? showExpected(test.body);
      return `The jury took the task to mean that ${inlineCode(showInput(test.body))} ${phrase(result)}.`;
    });
}
