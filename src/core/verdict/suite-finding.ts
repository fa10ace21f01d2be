import { rankingOf } from "../case/ranking.ts";
import { failuresOf } from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import { suiteFiles } from "../case/suite-files.ts";
import { reportOn, type SuiteReport } from "../case/suites.ts";
import { showCell, showResult } from "../present/results.ts";
import { counted, inlineCode, paragraphs } from "../present/text.ts";
import type { Proposal } from "../record/debate.ts";
import type { Verdict } from "../record/verdict.ts";
import { showInput, showTest } from "../source/show-test.ts";
import { asOpinion } from "../present/explanation.ts";
import type { Finding } from "./finding.ts";
import type { Shortfall } from "./shortfall.ts";
import { whyTestsBlocked } from "../present/stand-ins.ts";

/** The share of planted faults that tests must catch, for each level of confidence. */
const CAUGHT = { high: 0.9, medium: 0.6 };
/** With fewer planted faults than this, catching them all says little. */
const SEVERAL_FAULTS = 5;
const BUGS_NAMED = 8;

type PossibleBugs = NonNullable<Verdict["strength"]>["possibleBugs"];

/** The finding in a case that asks for tests. Its file holds only those that pass. */
export function findingOnSuite(state: CaseState, leader: Proposal): Finding {
  const report = reportOn(state, leader);
  const { passing, faults, caught, covered, uncovered } = report;
  const possibleBugs = possibleBugsIn(state);
  const lines = covered + uncovered.length;
  const strength = { faults, linesCovered: covered, lines, possibleBugs };
  const suspicion =
    possibleBugs.length > 0 &&
    `Left out, because the code fails ${possibleBugs.length === 1 ? "it" : "them"} today: ${counted(possibleBugs.length, "test")}. Each shows a bug, or a juror's mistake.`;

  if (passing.length === 0) {
    const blockage = whyTestsBlocked(state, leader);
    return {
      outcome: blockage ? "opinion" : "rejected",
      confidence: "low",
      confidenceReason: "No test passed.",
      explanation: blockage
        ? asOpinion(blockage)
        : paragraphs("None of the jury's tests passes on the code as it is.", suspicion),
      strength,
    };
  }

  const files = suiteFiles(state, passing);
  const why = whyUnfit(state, leader, report);
  if (why) {
    const confidenceReason = "The tests were not shown to work as they are delivered.";
    return {
      outcome: "opinion",
      confidence: "low",
      confidenceReason,
      explanation: asOpinion(why),
      files,
      strength,
    };
  }

  const measures = [
    faults.length > 0 && `catch ${caught} of ${counted(faults.length, "planted fault")}`,
    lines > 0 && `run ${covered} of ${counted(lines, "line")}`,
  ].filter(Boolean);
  const count = counted(passing.length, "test");
  return {
    outcome: "supported",
    ...confidenceIn(report, possibleBugs),
    explanation: paragraphs(
      [
        `The code passes ${count} from ${leader.id}.`,
        measures.length > 0 && `Together they ${measures.join(", and ")}.`,
      ]
        .filter(Boolean)
        .join(" "),
      suspicion,
    ),
    files,
    strength,
    checked: [
      `${count}, run on the code as it is.`,
      ...(faults.length > 0 ? [`${counted(faults.length, "planted fault")}, one at a time.`] : []),
    ],
  };
}

function whyUnfit(
  state: CaseState,
  leader: Proposal,
  { faults, caught }: SuiteReport,
): Shortfall | undefined {
  const [failed] = failuresOf(state, leader, "required");
  if (failed?.body.form === "suite") {
    return {
      message: `Each test passes alone, but with their file in the project its suite ${showResult(state, leader, failed, inlineCode)}.`,
      remedy: "Run the file yourself, and fix its imports or its shared state.",
    };
  }
  if (faults.length === 0 || caught > 0) return undefined;
  return {
    message: `The tests pass, but catch none of ${counted(faults.length, "planted fault")}, so they may check nothing.`,
    remedy: "Give an example of a call and its result.",
  };
}

/** A loser's failing test may be the one that found the bug. Those that several jurors wrote come first. */
function possibleBugsIn(state: CaseState): PossibleBugs {
  const { language } = state.opening.intake;
  const failing = rankingOf(state).ranked.flatMap((suite) => reportOn(state, suite).failing);
  return [...Map.groupBy(failing, ({ body }) => showInput(body)).values()]
    .sort((first, second) => second.length - first.length)
    .flatMap((alike) => alike.slice(0, 1))
    .slice(0, BUGS_NAMED)
    .map(({ body, cell }) => ({ test: showTest(body, language), shown: showCell(cell) }));
}

function confidenceIn(
  { faults, caught, uncovered }: SuiteReport,
  possibleBugs: PossibleBugs,
): Pick<Finding, "confidence" | "confidenceReason"> {
  if (faults.length === 0) {
    return {
      confidence: "low",
      confidenceReason: "No fault could be planted to try the tests on.",
    };
  }
  const share = caught / faults.length;
  const score = `They catch ${Math.round(share * 100)}% of the planted faults`;
  if (share < CAUGHT.medium) return { confidence: "low", confidenceReason: `${score}.` };
  const [doubt] = [
    share < CAUGHT.high && "",
    faults.length < SEVERAL_FAULTS && ", but few could be planted",
    uncovered.length > 0 && ", but some lines are never run",
    possibleBugs.length > 0 && ", but the code itself may be wrong",
  ].filter((clause) => clause !== false);
  return doubt === undefined
    ? { confidence: "high", confidenceReason: `${score}, and run every line.` }
    : { confidence: "medium", confidenceReason: `${score}${doubt}.` };
}
