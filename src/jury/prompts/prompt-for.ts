import { attemptsOf, mainFileOf, missingNames } from "../../core/case/findings.ts";
import { ballotsIn, labelOf, pollIdOf } from "../../core/case/poll.ts";
import { rankingOf } from "../../core/case/ranking.ts";
import { goalOf } from "../../core/case/reference.ts";
import type { CaseState } from "../../core/case/state.ts";
import { turnsOf, undeliverable } from "../../core/case/work.ts";
import { writesSuite } from "../../core/events/from-reply.ts";
import { clipped, fenced, inlineCode, listed, showCell } from "../../core/present/text.ts";
import { seedFrom } from "../../core/random.ts";
import type { Seat, Turn, TurnName } from "../../core/record/debate.ts";
import type { CaseKind } from "../../core/record/intake.ts";
import { PLACEHOLDER } from "../../core/secrets/placeholder.ts";
import { phrasesOf } from "../../core/source/phrasebook.ts";
import { showInput } from "../../core/source/show-test.ts";
import type { Prompt } from "../../models/prompt.ts";
import { followsPlan, headerFor, placeOf, writesAnew } from "./draft.ts";
import {
  roomFor,
  showBug,
  showCode,
  showFailure,
  showGaps,
  showProposal,
  showSubject,
  showUserTests,
} from "./exhibits.ts";
import { openingFor, samplingFor } from "./sampling.ts";
import { render, type Variables } from "./template.ts";

const WORLDS: Record<string, string> = {
  python: "world-python",
  javascript: "world-script",
  typescript: "world-script",
};

const VERBS: Partial<Record<CaseKind, string>> = { fix: "Fix", improve: "Rewrite" };

const TOOL_TURNS: TurnName[] = ["reproduce", "plan", "propose", "tests", "revise", "object"];

export function usesTools(state: CaseState, seat: Seat, turn: Turn): boolean {
  return state.opening.project !== undefined && !seat.small && TOOL_TURNS.includes(turn.name);
}

/** The task comes first and the role last, so that all jurors share a prefix. */
export function promptFor(state: CaseState, seat: Seat, turn: Turn): Prompt {
  const { inherited, intake, id } = state.opening;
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
  const variables = { ...aboutCase(state, seat), ...aboutTurn(state, seat, turn) };
  if (anew) variables.verb = "Write";
  const writesCode = turn.name === "propose" || turn.name === "revise";
  const own = [
    render("remarks", { remarks: state.remarks.map((remark) => `- ${remark}`).join("\n") }),
    seat.small ? "" : render(`roles/${seat.role}`, {}),
    render("correction", { cause: (writesCode && undeliverable(state, seat)?.unreadable) || "" }),
    render(`${seat.small ? "small" : "turns"}/${templateOf(state, turn)}`, variables),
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
    opening: seat.small ? openingFor(state, turn) : undefined,
    labels: seat.small ? turn.poll?.options.map((_, index) => labelOf(index)) : undefined,
    ...samplingFor(state, seat, turn),
    seed: seedFrom(`${id} ${turn.id}`),
  };
}

/** In a case that asks for tests, the same turns ask for other things. */
function templateOf(state: CaseState, turn: Turn): string {
  if (writesSuite(state, turn)) return turn.name === "revise" ? "strengthen" : "suite";
  return state.opening.intake.kind === "test" && turn.name === "plan" ? "plan-tests" : turn.name;
}

function aboutCase(state: CaseState, seat: Seat): Variables {
  const { intake, project } = state.opening;
  const { shape, name } = state.entry;
  const phrases = phrasesOf(intake.language);
  const language = phrases.name;
  const named =
    name === null
      ? `a ${language} ${phrases.subject ?? shape}`
      : `the ${language} ${shape} \`${name}\``;
  const subject = shape === "program" ? `a ${language} program that reads standard input` : named;
  const exists = Object.keys(state.files).length > 0;
  const writing = exists || project ? "Change" : "Write";
  const react = intake.packages.includes("react") ? render("formats/react", {}) : "";
  const format = (kind: string): string =>
    render(`formats/${kind}`, {
      language,
      mainFile: mainFileOf(state),
      react,
      file: phrases.file ?? "",
      tests: phrases.tests ?? "",
    });
  const world = WORLDS[intake.language];
  return {
    subject: project || (exists && name === null) ? "the code" : subject,
    language,
    verb: VERBS[intake.kind] ?? writing,
    goal: intake.kind === "improve" ? format(goalOf(state)) : "",
    reference: state.kind.keepsBehaviour ? format("reference") : "",
    missing: listed(missingNames(state).map(inlineCode)),
    fixing: intake.kind === "fix" ? format("fixing") : "",
    codeFormat: format(project ? "edits" : "file"),
    testFormat:
      shape === "program"
        ? format("program-tests")
        : [format(phrases.tests ? "plain-tests" : "tests"), ...(world ? [format(world)] : [])].join(
            "\n\n",
          ),
    smallTests: shape === "program" ? format("program-tests") : (phrases.small ?? ""),
    plan: followsPlan(state, seat) ? planOf(state, seat) : "",
  };
}

function planOf(state: CaseState, seat: Seat): string {
  return clipped(turnsOf(state, "plan").at(-1)?.reply?.text.trim() ?? "", roomFor(seat) / 4);
}

function aboutTurn(state: CaseState, seat: Seat, turn: Turn): Variables {
  const proposal = state.proposals.get(turn.proposalId ?? "");
  const test = state.tests.get(turn.testId ?? "");
  const options = turn.poll?.options ?? [];
  const lettered = (show: (option: { id: string; shown: string }) => string): string =>
    options.map((option, index) => `${labelOf(index)}. ${show(option)}`).join("\n");

  switch (turn.name) {
    case "propose":
      return {
        approach: planOf(state, seat) && followsPlan(state, seat) ? approachOf(state, seat) : "",
      };
    case "reproduce": {
      const tried = attemptsOf(state).map(
        ({ body, cell, miss }) =>
          `- ${showInput(body)} ${showCell(cell)}${miss ? `. ${miss.reason}` : ""}`,
      );
      return { tried: clipped(tried.join("\n"), roomFor(seat) / 4) };
    }
    case "revise":
      if (!proposal) return {};
      if (proposal.tests) return showGaps(state, seat, proposal);
      return {
        proposal: showProposal(state, seat, proposal),
        failure: showFailure(state, seat, proposal, test),
      };
    case "rule":
      if (!test) return {};
      return {
        input: showSubject(state, test),
        options: lettered(({ shown }) => clipped(shown, roomFor(seat) / 10)),
        arguments: argumentsOn(state, turn),
      };
    case "object":
    case "explain":
      if (!proposal) return {};
      return { proposal: showProposal(state, seat, proposal), uncovered: uncoveredIn(state, turn) };
    case "critique": {
      const answers = rankingOf(state).ranked.map(
        (answer) => `${answer.id}:\n${showProposal(state, seat, answer)}`,
      );
      return { answers: clipped(answers.join("\n\n"), roomFor(seat)) };
    }
    case "vote":
      return {
        options: lettered(({ id }) => {
          const finalist = state.proposals.get(id);
          return finalist ? `\n${showProposal(state, seat, finalist)}` : "";
        }),
      };
    default:
      return {};
  }
}

function approachOf(state: CaseState, seat: Seat): string {
  return String((Math.max(0, placeOf(state, seat) - 1) % 3) + 1);
}

/** At a second hearing: what was argued at the first, with no names and no count. */
function argumentsOn(state: CaseState, { testId = "", poll }: Turn): string {
  const test = state.tests.get(testId);
  if (!test || poll?.id === pollIdOf(test, 1)) return "";
  const ballots = ballotsIn(state, pollIdOf(test, 1)).filter(
    ({ choice, reason }) => choice && reason,
  );
  const oneEach = new Map(ballots.map(({ choice, reason }) => [choice, reason]));
  const dispute = state.turns.get(state.disputes.get(testId) ?? "")?.reply?.text;
  const argued = [...oneEach.values(), ...(dispute ? [dispute] : [])];
  return argued.map((text) => `- ${clipped(text.replaceAll("\n", " "), 800)}`).join("\n");
}

function uncoveredIn(state: CaseState, { proposalId = "" }: Turn): string {
  const proposal = state.proposals.get(proposalId);
  const coverage = state.evidence.get(proposal?.hash ?? "")?.coverage ?? [];
  return coverage
    .flatMap(({ path, uncovered }) => {
      const lines = proposal?.files[path]?.split("\n") ?? [];
      return uncovered.flatMap((line) => lines[line - 1]?.trim() || []);
    })
    .slice(0, 12)
    .join("\n");
}
