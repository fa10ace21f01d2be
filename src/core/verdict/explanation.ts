import { attemptsOf, diagnosisOf, obstacleOf } from "../case/findings.ts";
import { asserts, rulingOf, testsOfRank } from "../case/results.ts";
import { distinct, failuresOf, isBroken, regressionsOf, standingsOf } from "../case/standings.ts";
import type { CaseState } from "../case/state.ts";
import { counted, inlineCode, listed, showCell } from "../case/wording.ts";
import { showExpected } from "../procedure/disputes.ts";
import { finalBallots } from "../procedure/vote.ts";
import { turnsOf } from "../procedure/work.ts";
import type { Proposal, Reply } from "../record/debate.ts";
import type { Test } from "../record/test.ts";
import type { Outcome } from "../record/verdict.ts";
import { showInput } from "../source/show-test.ts";
import { showResult, tallyOf } from "./dissent.ts";
import { provenBy } from "./grounds.ts";
import { mistrialOf } from "./mistrial.ts";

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
    const { message, remedy } = obstacleOf(state) ?? {
      message: "No test with a known result could be run.",
      remedy: "Give an example of an input and its result, and the jury can check the code.",
    };
    return [leader?.text ?? "", `This is an opinion, not a finding. ${message} ${remedy}`.trim()];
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
    wholeSentences(
      turnsOf(state, "explain").findLast(({ proposalId }) => proposalId === leader.id)?.reply,
    ),
    assumptions(state).join(" "),
  ];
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

function rivalsFlaws(state: CaseState, leader: Proposal): string[] {
  const rivals = distinct(standingsOf(state).ranked).filter(({ hash }) => hash !== leader.hash);
  return [...Map.groupBy(rivals, (rival) => flawOf(state, rival))]
    .filter(([flaw]) => flaw !== undefined)
    .slice(0, 2)
    .map(([flaw, losers]) => {
      const subject = losers.length === 1 ? "it" : "each";
      return `${listed(losers.map(nameOf))} lost because ${subject} ${flaw}.`;
    });
}

/** The gravest thing wrong with a proposal, to follow "it". */
export function flawOf(state: CaseState, proposal: Proposal): string | undefined {
  const [failed] = failuresOf(state, proposal, "first", "reproduction", "upheld");
  if (failed) return failureOn(state, proposal, failed);
  if (proposal.swallows) return "only catches the error and discards it";
  const [tampered] = state.dossiers.get(proposal.hash)?.tampered ?? [];
  if (tampered) return `changes the project's own tests in ${inlineCode(tampered)}`;
  const [regressed] = regressionsOf(state, proposal);
  if (regressed)
    return `changes the result of ${inlineCode(showInput(regressed.body))}, which was right before`;
  const [first] = testsOfRank(state, "open");
  return first && isBroken(state, proposal) ? failureOn(state, proposal, first) : undefined;
}

function failureOn(state: CaseState, proposal: Proposal, test: Test): string {
  const result = phrase(showResult(state, proposal, test));
  if (test.body.form === "suite") return `breaks tests that passed before: the suite ${result}`;
  const input = inlineCode(showInput(test.body));
  if (test.body.form === "script" || test.body.form === "project")
    return `fails ${input}: it ${result}`;
  const wanted =
    rulingOf(state, test)?.wanted?.shown ?? (asserts(test.body) && showExpected(test.body));
  return `${result} on ${input}${wanted ? `, where right code ${phrase(wanted)}` : ""}`;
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

function notReproduced(state: CaseState, leader: Proposal | undefined): string[] {
  const attempts = attemptsOf(state);
  const tried = attempts
    .slice(0, 8)
    .map(
      ({ body, cell }) =>
        `- ${inlineCode(showInput(body))} ${cell.status === "pass" ? "passes" : phrase(showCell(cell))}`,
    );
  return [
    attempts.length > 0
      ? `The reported bug did not occur in ${counted(attempts.length, "attempt")}:`
      : "The jury found no way to run the code that would show the reported bug.",
    tried.join("\n"),
    "The likely cause lies in an input, a version or code that the jury was not given. Add the exact call that fails, or its whole traceback.",
    leader ? "The patch is a juror's guess, and is untested." : "",
  ];
}

/** Sets the value in "returns 4" as code, since it came from a program. */
function phrase(shown: string): string {
  const parts = shown.split(/ and (?=leaves its arguments as |prints "|writes )/).map((part) => {
    const [, verb, value] =
      /^(returns|raises|prints|reports|writes|leaves its arguments as) (.+)$/s.exec(part) ?? [];
    if (verb && value) return `${verb} ${inlineCode(value)}`;
    return /^[a-z ]+$/.test(part) ? part : inlineCode(part);
  });
  return parts.join(" and ");
}

function nameOf({ id, candidate }: Proposal): string {
  return candidate
    ? candidate.label.replaceAll(/[\\`*_[\]<>#!|~]/g, "\\$&").replaceAll(/\s+/g, " ")
    : id;
}

/** A reply without its code blocks, and without a last sentence that the token cap cut off. */
function wholeSentences(reply: Reply | undefined): string {
  const prose = reply?.text.split("```")[0]?.trim() ?? "";
  return /^.*[.!?](?=\s|$)/s.exec(prose)?.[0] ?? "";
}
