// These sentences state facts that code worked out. Nothing in them comes from a model, save in quotes.
import { profileOf } from "../../languages/index.ts";
import { ORIGINAL } from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import type { CaseEvent, Opening } from "../record/event.ts";
import type { Ruling, Test } from "../record/test.ts";
import type { Verdict } from "../record/verdict.ts";
import { showInput } from "../source/show-test.ts";
import { checkSentence } from "./checks.ts";
import { KIND_WORDS } from "./kind-words.ts";
import { size } from "./quantities.ts";
import { type Sentence, words } from "./sentence.ts";
import { counted, inlineCode, listed } from "./text.ts";
import { outcomeWords, winnerOf } from "./wording.ts";

const NOT_A_TEST = {
  observed: "the wrong result that you saw",
  illustrative: "one of many valid results",
};
const RULED = { upheld: "upheld", struck: "struck out", open: "left open" };

/** The sentence for an event that is no juror's doing. `state` has already taken the event in. */
export function eventSentence(event: CaseEvent, state: CaseState): Sentence | undefined {
  switch (event.type) {
    case "case.opened":
      return opened(event.opening);
    case "proposal.made": {
      const { id, candidate } = event.proposal;
      const source = candidate ? words`“${{ quote: candidate.label }}”` : "Your code";
      return id === ORIGINAL ? undefined : words`${source} is added as ${{ proposal: id }}.`;
    }
    case "tests.added":
      return event.tests.length > 0 ? [added(event.tests)] : undefined;
    case "check.finished": {
      const [proposalId = ""] = state.checks.get(event.checkId)?.proposalIds ?? [];
      return event.result.type === "validate" ? undefined : checkSentence(proposalId, event.result);
    }
    case "test.ruled":
      return ruled(state, event.ruling);
    case "test.restored":
      return words`${{ test: event.testId }} is ${{ strong: "restored" }} by you.`;
    case "verdict.given":
      return concluded(state, event.verdict);
    case "case.resumed":
      return words`The case was resumed.`;
    case "case.cancelled":
      return words`The case was stopped.`;
    default:
      return undefined;
  }
}

function opened(opening: Opening): Sentence {
  const { intake, project } = opening;
  const files =
    project &&
    words` The project “${{ quote: project.name }}” has ${counted(project.fileCount, "file")}, ${size(project.bytes)} in all.`;
  const command =
    project?.testCommand && ` Its test command is ${inlineCode(project.testCommand)}.`;
  const unused = intake.examples.flatMap(({ meaning, body, prose }) =>
    meaning === "wanted"
      ? []
      : words` ${{ input: prose ?? showInput(body) }} is read as ${NOT_A_TEST[meaning]}, and is not a test.`,
  );
  return words`${[reading(opening), ...intake.notes].join(" ")}${files}${command}${unused}`;
}

function reading({ intake, project, seats, parentId }: Opening): string {
  const { asks, kind, language, entry, goal, fragment } = intake;
  if (asks === "why") return "This is answered from the earlier case's record, and nothing is run.";
  if (asks === "chat") return "This is not read as a programming request, so nothing is run.";
  const subject =
    asks === "question"
      ? "a question with no code to run"
      : `${KIND_WORDS[kind].subject}${goal ? ` for ${goal}` : ""} in ${profileOf(language).title}`;
  // In a project the entry is only one name of many, and may not be what the case is about.
  const about =
    asks === "code" && entry.name && !project ? `, about ${inlineCode(entry.name)}` : "";
  const missing = fragment?.missing ?? [];
  const sentences = [
    `This${parentId ? " follow-up" : ""} is read as ${subject}${about}.`,
    intake.reading?.by === "guess" && "No model read the words, so that is a guess.",
    missing.length > 0 && `The pasted code does not define ${listed(missing.map(inlineCode), 8)}.`,
    seats.length > 0
      ? `The jury has ${counted(seats.length, "juror")}.`
      : "With no model, the evidence alone decides.",
  ];
  return sentences.filter(Boolean).join(" ");
}

function added(tests: Test[]): string {
  const many = counted(tests.length, "test");
  const origins = new Set(tests.map(({ origin }) => origin));
  switch (origins.size === 1 ? tests[0]?.origin : undefined) {
    case "user":
      return `Added: ${many} of yours, which every proposal must pass.`;
    case "project":
      return "Added from the project's own tests:";
    case "reproduction":
      return "Added as the reproduction, which a fix must pass:";
    case "search":
      return "Added from the search, after shrinking:";
    default:
      return `Added: ${many}.`;
  }
}

function ruled(state: CaseState, { testId, standing, by, wanted, reason }: Ruling): Sentence {
  const test = state.tests.get(testId);
  const result =
    wanted && test && words`: ${{ input: showInput(test.body) }} ${{ value: wanted.shown }}`;
  return words`${{ test: testId }} is ${{ strong: RULED[standing] }} by ${by === "user" ? "you" : "the jury"}${result}. ${{ quote: reason }}`;
}

function concluded(state: CaseState, verdict: Verdict): Sentence {
  const { question, fault } = verdict;
  const { title, meaning } = outcomeWords(state, verdict);
  const proposal = winnerOf(state, verdict);
  const said = proposal
    ? words`The winner is ${{ proposal }}.`
    : (fault?.message ?? question?.text ?? meaning);
  return words`${{ strong: `${title}.` }} ${said}`;
}
