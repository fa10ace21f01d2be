import { cellOf, liveTests, type Rank, rankOf, resultOf } from "../core/case/results.ts";
import type { CaseState } from "../core/case/state.ts";
import { counted, oneLine } from "../core/present/text.ts";
import type { Proposal } from "../core/record/debate.ts";
import type { Test } from "../core/record/test.ts";
import { showInput } from "../core/source/show-test.ts";
import { paint, type Style } from "./screen.ts";

const COLUMN = 4;
const MARKS: Record<string, [string, Style]> = {
  pass: ["✓", "green"],
  fail: ["✗", "red"],
  ran: ["·", "dim"],
};
const RANKS: Rank[] = ["required", "reproduction", "upheld", "open"];

function mark(state: CaseState, proposal: Proposal, test: Test): string {
  const unknown = cellOf(state, proposal, test) ? "?" : " ";
  const [sign, style] = MARKS[resultOf(state, proposal, test)] ?? [unknown, "yellow"];
  return paint(style, sign.padEnd(COLUMN));
}

/** A column a proposal and a row a test. Where not all fit, failures of the highest rank come first. */
export function matrixLines(state: CaseState, width: number, height: number): string[] {
  const fitting = Math.max(1, Math.floor((width - 20) / COLUMN));
  const proposals = [...state.proposals.values()].slice(-fitting);
  const passesAll = (test: Test): number =>
    Number(proposals.every((proposal) => resultOf(state, proposal, test) !== "fail"));
  const rank = (test: Test): number => RANKS.indexOf(rankOf(state, test));
  const tests = liveTests(state).toSorted(
    (a, b) => passesAll(a) - passesAll(b) || rank(a) - rank(b),
  );
  if (proposals.length === 0 || tests.length === 0 || height < 3) return [];

  const shown = tests.length < height ? tests : tests.slice(0, height - 2);
  const heads = proposals.map(({ id }) => (id.length < COLUMN ? id : "old").padEnd(COLUMN));
  const rows = shown.map((test) => {
    const marks = proposals.map((proposal) => mark(state, proposal, test)).join("");
    const input = oneLine(showInput(test.body), Math.max(4, width - 8 - COLUMN * proposals.length));
    return marks + paint("dim", test.id.padEnd(5)) + paint(rank(test) === 0 ? "bold" : [], input);
  });
  const hidden = tests.length - shown.length;
  const more = hidden > 0 ? [paint("dim", `and ${counted(hidden, "more test")}`)] : [];
  return [paint("bold", heads.join("").trimEnd()), ...rows, ...more];
}
