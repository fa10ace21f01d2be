import { isAgent } from "../../core/case/agent-seats.ts";
import { mainFileOf, missingNames } from "../../core/case/findings.ts";
import { labelOf } from "../../core/case/poll.ts";
import { goalOf } from "../../core/case/reference.ts";
import type { CaseState } from "../../core/case/state.ts";
import { undeliverable } from "../../core/case/work.ts";
import { clipped, fenced, inlineCode, listed } from "../../core/present/text.ts";
import { headerFor, isGreedy, planFor, writesAnew } from "../../core/prompt/draft.ts";
import { roomFor, showBug, showCode, showUserTests } from "../../core/prompt/exhibits.ts";
import { seedFrom } from "../../core/random.ts";
import type { Seat, Turn } from "../../core/record/debate.ts";
import { PLACEHOLDER } from "../../core/secrets/placeholder.ts";
import { styleOf } from "../../core/strategies/strategies.ts";
import { typeOfTurn, writesCode } from "../../core/turns/turns.ts";
import { syntaxOf } from "../../languages/syntaxes.ts";
import type { Prompt } from "../../models/prompt.ts";
import { render, type Variables } from "./template.ts";

export function usesTools(state: CaseState, seat: Seat, turn: Turn): boolean {
  return Boolean(
    state.opening.project && styleOf(seat).readsProjects && typeOfTurn(state, turn).usesTools,
  );
}

/** The task comes first and the role last, so that all jurors share a prefix. */
export function promptFor(state: CaseState, seat: Seat, turn: Turn): Prompt {
  const { inherited, intake, id } = state.opening;
  const style = styleOf(seat);
  const type = typeOfTurn(state, turn);
  const anew = writesAnew(state, seat, turn);
  const shared = render("case", {
    earlier: clipped(inherited?.task ?? "", roomFor(seat)),
    task: clipped(intake.task, 2 * roomFor(seat)),
    code: anew ? fenced(headerFor(state, turn) ?? "", intake.language) : showCode(state, seat),
    harness: state.harness
      ? fenced(clipped(state.harness, roomFor(seat) / 3), intake.language)
      : "",
    tests: showUserTests(state, seat),
    bug: anew ? "" : showBug(state, seat),
  });
  const variables = { ...aboutCase(state, seat), ...type.variables?.(state, seat, turn) };
  if (anew) variables.verb = "Write";
  const isProposing = turn.name === "propose" || turn.name === "revise";
  const own = [
    render("remarks", { remarks: state.remarks.map(({ text }) => `- ${text}`).join("\n") }),
    style.toldRole ? render(`roles/${seat.role}`, {}) : "",
    render("correction", { cause: (isProposing && undeliverable(state, seat)?.unreadable) || "" }),
    render(`${style.prompts}/${type.name}`, variables),
    isAgent(seat.model) && !writesCode(state, turn) ? render("formats/agent-reply", {}) : "",
  ];
  const hasSecrets = state.secrets.some(({ unmasked }) => !unmasked);
  if (
    hasSecrets &&
    (usesTools(state, seat, turn) || (shared + own.join()).search(PLACEHOLDER) >= 0)
  ) {
    own.unshift(render("secrets", {}));
  }
  return {
    shared,
    own: own.filter(Boolean).join("\n\n"),
    opening: style.prefilled ? type.prefill?.(state, turn) : undefined,
    labels: style.prefilled ? turn.poll?.options.map((_, index) => labelOf(index)) : undefined,
    maxOutputTokens: style.tokens[type.name],
    temperature: type.varied && !isGreedy(state, turn) ? 0.8 : 0,
    seed: seedFrom(`${id} ${turn.id}`),
  };
}

function aboutCase(state: CaseState, seat: Seat): Variables {
  const { kind } = state;
  const { intake, project } = state.opening;
  const { shape, name } = state.entry;
  const { phrases } = syntaxOf(intake.language);
  const language = phrases.name;
  const named =
    name === null
      ? `a ${language} ${phrases.subject ?? shape}`
      : `the ${language} ${shape} \`${name}\``;
  const subject = shape === "program" ? `a ${language} program that reads standard input` : named;
  const exists = Object.keys(state.files).length > 0;
  const writing = exists || project ? "Change" : "Write";
  const react = intake.packages.includes("react") ? render("formats/react", {}) : "";
  const format = (template: string): string =>
    render(`formats/${template}`, {
      language,
      mainFile: mainFileOf(state),
      react,
      testCommand: project?.testCommand ?? "",
      file: phrases.file ?? "",
      tests: phrases.tests ?? "",
    });
  const { world } = phrases;
  return {
    subject: project || (exists && name === null) ? "the code" : subject,
    language,
    verb: kind.verb ?? writing,
    goal: kind.needsGain ? format(goalOf(state)) : "",
    reference: kind.keepsBehaviour ? format("reference") : "",
    missing: listed(missingNames(state).map(inlineCode)),
    fixing: kind.reproducesBug ? format("fixing") : "",
    codeFormat: format(`${isAgent(seat.model) ? "agent-" : ""}${project ? "edits" : "file"}`),
    testFormat:
      shape === "program"
        ? format("program-tests")
        : [format(phrases.tests ? "plain-tests" : "tests"), ...(world ? [format(world)] : [])].join(
            "\n\n",
          ),
    smallTests: shape === "program" ? format("program-tests") : (phrases.small ?? ""),
    plan: planFor(state, seat),
  };
}
