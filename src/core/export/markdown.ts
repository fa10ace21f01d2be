import { liveTests, type Result, resultOf } from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import { counted, fenced, inlineCode } from "../case/wording.ts";
import type { Verdict } from "../record/verdict.ts";
import { splitFences } from "../replies/fences.ts";
import { languageOf } from "../source/language.ts";
import { showInput } from "../source/show-test.ts";
import { spending } from "./quantities.ts";
import { OUTCOME_WORDS, seatName } from "./wording.ts";

const RESULTS: Record<Result, string> = {
  pass: "pass",
  fail: "**fail**",
  ran: "ran",
  unknown: "–",
};
const MOST_ROWS = 50;

type Section = string | false | undefined;

/** A case for a pull request's description: the verdict first, and the evidence folded. */
export function exportMarkdown(state: CaseState, title: string): string {
  const sections = [
    `## ${line(title)}`,
    ...conclusion(state),
    folded("The request", fenced(state.opening.message, "text")),
    state.tests.size > 0 && state.proposals.size > 0 && folded("The evidence", matrix(state)),
    `<sub>Code Jury · ${spending(state).join(" · ")}</sub>`,
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}

function conclusion(state: CaseState): Section[] {
  const { verdict, reply, status } = state;
  if (reply !== undefined) return [prose(reply)];
  if (!verdict)
    return [status === "open" ? "The jury is still in session." : "The case was stopped."];

  const { title, meaning } = OUTCOME_WORDS[verdict.outcome];
  const { question, difference, regression } = verdict;
  const sides = difference?.sides.map(
    (side) => `${side.proposalIds.join(", ")}: ${inlineCode(side.shown)}`,
  );
  const votes = verdict.tally.map(
    ({ proposalId, votes }) => `${proposalId ?? "Abstained"}: ${counted(votes, "vote")}`,
  );
  const dissent = verdict.dissent.map(
    ({ seat, proposalId, reason }) =>
      `${seat === "user" ? "" : `${seatName(seat)} prefers `}${proposalId}. ${reason}`,
  );
  return [
    `**${title}, with ${verdict.confidence} confidence.** ${meaning} ${line(verdict.confidenceReason)}`,
    prose(verdict.explanation),
    question &&
      list(
        question.text,
        question.choices.map(({ label }) => inlineCode(label)),
      ),
    ...code(verdict),
    regression &&
      `### Regression test\n\n${fenced(regression.source, state.opening.intake.language)}`,
    difference && list(`They differ on ${inlineCode(difference.input)}`, sides ?? []),
    list("Checked", verdict.checked),
    list("Not checked", verdict.unchecked),
    list("The vote", votes),
    list("Dissent", dissent),
  ];
}

function code({ patch, files }: Verdict): string[] {
  if (patch) return [fenced(patch, "diff")];
  return Object.entries(files).map(
    ([path, text]) => `${inlineCode(path)}\n\n${fenced(text, languageOf(path) ?? "")}`,
  );
}

function matrix(state: CaseState): string {
  const proposals = [...state.proposals.values()];
  const tests = liveTests(state);
  const row = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  const rows = tests
    .slice(0, MOST_ROWS)
    .map((test) =>
      row([
        `${test.id} ${inlineCode(showInput(test.body) || "no input")}`,
        test.origin,
        ...proposals.map((proposal) => RESULTS[resultOf(state, proposal, test)]),
      ]),
    );
  const header = ["Test", "From", ...proposals.map(({ id }) => id)];
  const table = [row(header), row(header.map(() => "---")), ...rows].join("\n");
  return tests.length > MOST_ROWS ? `${table}\n\nAnd ${tests.length - MOST_ROWS} more.` : table;
}

function list(heading: string, items: string[]): Section {
  return (
    items.length > 0 &&
    `### ${line(heading)}\n\n${items.map((item) => `- ${line(item)}`).join("\n")}`
  );
}

function folded(summary: string, body: string): string {
  return `<details>\n<summary>${summary}</summary>\n\n${body}\n\n</details>`;
}

/** A model's Markdown, with its code blocks closed. */
function prose(text: string): string {
  return splitFences(text)
    .map((part) =>
      part.kind === "code"
        ? fenced(part.code, part.language)
        : part.text.split("\n").map(inert).join("\n"),
    )
    .join("\n\n");
}

function line(text: string): string {
  return inert(text.replaceAll(/\s+/g, " ").trim());
}

/** Outside code spans, escapes all that could start a tag, a link, an image or a mention. */
function inert(text: string): string {
  return text.replaceAll(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)|[\\<[`~@]/g, (match, ticks?: string) => {
    if (ticks) return match;
    return match === "@" ? "@\u200b" : `\\${match}`;
  });
}
