import { mainFileOf } from "../case/findings.ts";
import { cellOf, liveTests, type Result, resultOf } from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import { counted, fenced, inlineCode } from "./text.ts";
import type { Proposal } from "../record/debate.ts";
import type { Test } from "../record/test.ts";
import { effectSentences } from "../patch/effects.ts";
import type { Verdict } from "../record/verdict.ts";
import { splitFences } from "../read/replies/fences.ts";
import { languageOf } from "../source/language.ts";
import { showInput } from "../source/show-test.ts";
import { passagesOf } from "./passages.ts";
import { spending } from "./quantities.ts";
import { ABRIDGED } from "./shown.ts";
import { offersCode, outcomeWords, seatName } from "./wording.ts";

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
    state.harness && folded("The stubs", fenced(state.harness, state.opening.intake.language)),
    state.tests.size > 0 && state.proposals.size > 0 && folded("The evidence", matrix(state)),
    `<sub>Code Jury · ${state.opening.abridged ? ABRIDGED : spending(state).join(" · ")}</sub>`,
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}

function conclusion(state: CaseState): Section[] {
  const { verdict, reply, status } = state;
  if (reply !== undefined) return [prose(unlinked(reply))];
  if (!verdict) return [status === "open" ? "The case is still running." : "The case was stopped."];

  const { title, meaning } = outcomeWords(state, verdict);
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
    ...(offersCode(state, verdict) ? code(state, verdict) : []),
    ...passagesOf(verdict).map(({ heading, sentences }) => list(heading, sentences)),
    regression &&
      `### Regression test\n\n${fenced(regression.source, state.opening.intake.language)}`,
    difference && list(`They differ on ${inlineCode(difference.input)}`, sides ?? []),
    list("Checked", verdict.checked),
    list("Not checked", verdict.unchecked),
    list("The vote", votes),
    list("Dissent", dissent),
  ];
}

function code(state: CaseState, verdict: Verdict): string[] {
  const { patch, files, asPasted } = verdict;
  const effects = effectSentences(state, verdict).map((sentence) => `- ${inlineCode(sentence)}`);
  const notes = effects.length > 0 ? [effects.join("\n")] : [];
  if (patch && !asPasted) return [...notes, fenced(patch, "diff")];
  const shown = Object.entries(asPasted ? { ...files, [mainFileOf(state)]: asPasted } : files).map(
    ([path, text]) => `${inlineCode(path)}\n\n${fenced(text, languageOf(path) ?? "")}`,
  );
  return [...notes, ...shown];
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
        ...proposals.map((proposal) => result(state, proposal, test)),
      ]),
    );
  const header = ["Test", "From", ...proposals.map(({ id }) => id)];
  const table = [row(header), row(header.map(() => "---")), ...rows].join("\n");
  return tests.length > MOST_ROWS ? `${table}\n\nAnd ${tests.length - MOST_ROWS} more.` : table;
}

function result(state: CaseState, proposal: Proposal, test: Test): string {
  const { status, rate, canned } = cellOf(state, proposal, test) ?? {};
  if (status === "blocked") return "could not run";
  const notes = [
    RESULTS[resultOf(state, proposal, test)],
    rate?.failed && `in ${rate.failed} of ${rate.runs} runs`,
    canned?.length && "with canned replies",
  ];
  return notes.filter(Boolean).join(" ");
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

/** An answer about a verdict, without the links that lead nowhere outside the page, or its escapes. */
function unlinked(reply: string): string {
  return reply
    .replaceAll(/\[((?:\\.|[^\]\\\n])*)\]\(\/cases\/[^)\s]+\)/g, "$1")
    .replaceAll(
      /(`+).*?\1|\\([\\`*_[\]<>#!|~])/g,
      (code, _ticks, escaped?: string) => escaped ?? code,
    );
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
