import { syntaxOf } from "../../languages/syntaxes.ts";
import { attemptsOf, missingNames } from "../case/findings.ts";
import { cellOf, liveTests } from "../case/results.ts";
import type { CaseState } from "../case/state.ts";
import { clipped, listed } from "./text.ts";
import type { Proposal } from "../record/debate.ts";
import type { Cell } from "../record/evidence.ts";
import { NOT_INSTALLED } from "../record/evidence.ts";
import type { Fault } from "../record/fault.ts";

const REQUESTS_NAMED = 4;

/** Sentences on what the evidence takes from stubs and invented replies. */
export function fakedFor(state: CaseState, leader: Proposal | undefined): string[] {
  const requests = [...new Set(cellsOf(state, leader).flatMap(({ canned = [] }) => canned))];
  const named = requests.map((request) => clipped(request, 100));
  return [
    state.harness !== undefined &&
      `The pasted code does not define ${listed(missingNames(state))}, so the runs used the tester's stubs.`,
    named.length > 0 &&
      `The replies to ${listed(named, REQUESTS_NAMED)} were invented for the tests.`,
  ].filter((sentence) => sentence !== false);
}

/** Why some tests could not be run, if any could not. */
export function whyTestsBlocked(
  state: CaseState,
  leader: Proposal | undefined,
): Pick<Fault, "message" | "remedy"> | undefined {
  const blocked = cellsOf(state, leader).find(({ status }) => status === "blocked");
  if (!blocked) return undefined;
  const cause = blocked.behaviour.exception?.message ?? "";
  if (blocked.behaviour.exception?.type === NOT_INSTALLED) {
    const remedy =
      "Check the packages that the change asks for, and that their registry can be reached.";
    return { message: cause, remedy };
  }
  if (blocked.blockedBy === "test") {
    return {
      message: cause,
      remedy: "Change the test, or bring a project with its own test command.",
    };
  }
  const missing = missingNames(state);
  if (missing.length > 0) {
    return {
      message: `The code needs more than was pasted, such as ${listed(missing)}.`,
      remedy: "Paste what is missing too, and the jury can run it.",
    };
  }
  if (syntaxOf(state.opening.intake.language).tables) {
    return {
      message: `The rows could not be set up: ${cause}.`,
      remedy: "Paste the CREATE TABLE statements and a few rows.",
    };
  }
  const message = state.evidence.get(leader?.hash ?? "")?.unchecked;
  if (message) return { message, remedy: "Try again once the compiler can be installed." };
  if (blocked.blockedBy !== "network") return { message: cause, remedy: "" };
  return {
    message: "The code calls the network, which the sandbox does not have.",
    remedy: "Paste a sample of the reply that it expects, and the jury can mock the server.",
  };
}

function cellsOf(state: CaseState, leader: Proposal | undefined): Cell[] {
  const own = leader ? liveTests(state).flatMap((test) => cellOf(state, leader, test) ?? []) : [];
  const assessed = state.evidence.get(leader?.hash ?? "")?.assessment?.cells ?? [];
  const all = [...own, ...assessed];
  return all.length > 0 ? all : attemptsOf(state).map(({ cell }) => cell);
}
