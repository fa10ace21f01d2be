import type { Check, CheckResult } from "../record/check.ts";
import { TEST_MS } from "../record/time-limits.ts";
import type { Cell, Evidence, SuiteEffect } from "../record/evidence.ts";
import { missingNames, unknownNamesIn } from "./findings.ts";
import type { CaseState, ProposalEvidence } from "./state.ts";

const FAULT: Cell = { status: "fault", behaviour: {}, key: null, ms: 0 };

export function addResult(state: CaseState, check: Check, result: CheckResult): void {
  if (result.type === "locate") {
    state.files = { ...result.files, ...state.files };
    state.formats = { ...result.formats, ...state.formats };
  }
  if (result.type === "keep") {
    state.files = { ...result.before.files, ...state.files };
    state.formats = { ...result.before.formats, ...state.formats };
  }
  const proposal = state.proposals.get(check.proposalIds[0] ?? "");
  if (!proposal || !["validate", "compare", "assess", "reach", "keep"].includes(check.type)) return;

  const evidence = state.evidence.get(proposal.hash) ?? noEvidence();
  state.evidence.set(proposal.hash, evidence);
  if (result.type === "compare") evidence.comparison = result;
  if (result.type === "assess") {
    evidence.assessment = { ...result, cells: result.cells.map((cell) => excused(state, cell)) };
  }
  if (result.type === "reach") evidence.reach = result;
  if (result.type === "keep") evidence.keptTests = result.files;
  if (check.type !== "validate") return;
  const run = result.type === "validate" ? result.evidence : undefined;
  for (const testId of check.testIds) {
    const cell = excused(state, run?.cells[testId] ?? FAULT);
    addCell(evidence, testId, cell, check.fresh === true);
  }
  if (run) addMeasurements(evidence, run);
}

/** Code is not wrong for using a name that the paste left out and no stand-in supplies. */
function excused(state: CaseState, cell: Cell): Cell {
  const { exception } = cell.behaviour;
  if (!exception || cell.status === "pass") return cell;
  const words = unknownNamesIn(exception);
  const isMissing = missingNames(state).some((name) => words.includes(name));
  return isMissing ? { ...cell, status: "blocked", key: null } : cell;
}

/** After a resumption, what a fault left unknown is checked again. */
export function forgetFaults(state: CaseState): void {
  for (const evidence of state.evidence.values()) {
    for (const [testId, cell] of evidence.cells) {
      if (cell.status !== "fault") continue;
      evidence.cells.delete(testId);
      evidence.rerun.delete(testId);
    }
  }
}

function noEvidence(): ProposalEvidence {
  return {
    cells: new Map(),
    rerun: new Set(),
    unstable: new Set(),
    coverage: [],
    peakMemoryMb: 0,
    tampered: [],
  };
}

function addCell(evidence: ProposalEvidence, testId: string, cell: Cell, fresh: boolean): void {
  const before = evidence.cells.get(testId);
  evidence.cells.set(testId, cell);
  if (fresh) evidence.rerun.add(testId);
  if (!before || before.status === "fault" || cell.status === "fault") return;
  // It is slow, not flaky. A second run of the same length may end just inside the usual limit.
  if (before.status === "timeout" && cell.ms >= TEST_MS / 2 && cell.status !== "timeout") return;
  // A test that passes both times may still print the time of day.
  const moved =
    before.status !== cell.status || (cell.status !== "pass" && before.key !== cell.key);
  if (moved) evidence.unstable.add(testId);
}

function addMeasurements(evidence: ProposalEvidence, run: Evidence): void {
  evidence.peakMemoryMb = Math.max(evidence.peakMemoryMb, run.peakMemoryMb);
  evidence.suite = run.suite ?? evidence.suite;
  if (run.effect) evidence.effect = repeated(evidence.effect, run.effect);
  evidence.unchecked = run.unchecked;
  evidence.tampered = run.tampered ?? evidence.tampered;
  const byPath = Map.groupBy([...evidence.coverage, ...run.coverage], ({ path }) => path);
  evidence.coverage = [...byPath].map(([path, runs]) => {
    const covered = new Set(runs.flatMap((run) => run.covered));
    const uncovered = new Set(runs.flatMap((run) => run.uncovered)).difference(covered);
    return { path, covered: ascending(covered), uncovered: ascending(uncovered) };
  });
}

/** A test counts as turned only if every run has shown it, and as unsteady if any has. */
function repeated(earlier: SuiteEffect | undefined, latest: SuiteEffect): SuiteEffect {
  if (!earlier) return latest;
  const inBoth = (list: "mended" | "proving"): SuiteEffect["mended"] =>
    latest[list].filter(({ name }) => earlier[list].some((each) => each.name === name));
  const unsteady = [...new Set([...earlier.unsteady, ...latest.unsteady])];
  return { ...latest, mended: inBoth("mended"), proving: inBoth("proving"), unsteady };
}

function ascending(lines: Set<number>): number[] {
  return [...lines].sort((first, second) => first - second);
}
