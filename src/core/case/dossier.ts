import type { Check, CheckResult } from "../record/check.ts";
import type { Cell, Coverage, Evidence, SuiteEffect, SuiteRun } from "../record/evidence.ts";
import type { Assessment, Comparison, Reach } from "../record/gauges.ts";
import { missingNames, unknownNamesIn } from "./findings.ts";
import type { CaseState } from "./state.ts";

/** All the evidence on one piece of code, over all of its checks. */
export interface Dossier {
  /** By test id, from the latest run. */
  cells: Map<string, Cell>;
  /** Tests that have been run a second time, fresh. */
  rerun: Set<string>;
  /** Tests whose result changed when they were. */
  unstable: Set<string>;
  coverage: Coverage[];
  peakMemoryMb: number;
  suite?: SuiteRun;
  effect?: SuiteEffect;
  tampered: string[];
  unchecked?: string;
  comparison?: Comparison;
  assessment?: Assessment;
  reach?: Reach;
}

const FAULT: Cell = { status: "fault", behaviour: {}, key: null, ms: 0 };

export function fileResult(state: CaseState, check: Check, result: CheckResult): void {
  if (result.type === "locate") {
    state.files = { ...result.files, ...state.files };
    state.formats = { ...result.formats, ...state.formats };
  }
  const proposal = state.proposals.get(check.proposalIds[0] ?? "");
  if (!proposal || !["validate", "compare", "assess", "reach"].includes(check.type)) return;

  const dossier = state.dossiers.get(proposal.hash) ?? emptyDossier();
  state.dossiers.set(proposal.hash, dossier);
  if (result.type === "compare") dossier.comparison = result;
  if (result.type === "assess") {
    dossier.assessment = { ...result, cells: result.cells.map((cell) => excused(state, cell)) };
  }
  if (result.type === "reach") dossier.reach = result;
  if (check.type !== "validate") return;
  const evidence = result.type === "validate" ? result.evidence : undefined;
  for (const testId of check.testIds) {
    const cell = excused(state, evidence?.cells[testId] ?? FAULT);
    fileCell(dossier, testId, cell, check.fresh === true);
  }
  if (evidence) fileMeasurements(dossier, evidence);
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
  for (const dossier of state.dossiers.values()) {
    for (const [testId, cell] of dossier.cells) {
      if (cell.status !== "fault") continue;
      dossier.cells.delete(testId);
      dossier.rerun.delete(testId);
    }
  }
}

function emptyDossier(): Dossier {
  return {
    cells: new Map(),
    rerun: new Set(),
    unstable: new Set(),
    coverage: [],
    peakMemoryMb: 0,
    tampered: [],
  };
}

function fileCell(dossier: Dossier, testId: string, cell: Cell, fresh: boolean): void {
  const before = dossier.cells.get(testId);
  dossier.cells.set(testId, cell);
  if (fresh) dossier.rerun.add(testId);
  if (!before || before.status === "fault" || cell.status === "fault") return;
  // A test that passes both times may still print the time of day.
  const moved =
    before.status !== cell.status || (cell.status !== "pass" && before.key !== cell.key);
  if (moved) dossier.unstable.add(testId);
}

function fileMeasurements(dossier: Dossier, evidence: Evidence): void {
  dossier.peakMemoryMb = Math.max(dossier.peakMemoryMb, evidence.peakMemoryMb);
  dossier.suite = evidence.suite ?? dossier.suite;
  if (evidence.effect) dossier.effect = repeated(dossier.effect, evidence.effect);
  dossier.unchecked = evidence.unchecked;
  dossier.tampered = evidence.tampered ?? dossier.tampered;
  const byPath = Map.groupBy([...dossier.coverage, ...evidence.coverage], ({ path }) => path);
  dossier.coverage = [...byPath].map(([path, runs]) => {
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
