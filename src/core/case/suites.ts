import type { Proposal } from "../record/debate.ts";
import type { Cell } from "../record/evidence.ts";
import type { PlantedFault } from "../record/mutation.ts";
import type { TestBody } from "../record/test.ts";
import { mainFileOf } from "./findings.ts";
import type { CaseState } from "./state.ts";

/** How a proposed set of tests fared on the user's code. */
export interface SuiteReport {
  passing: TestBody[];
  failing: { body: TestBody; cell: Cell }[];
  faults: PlantedFault[];
  caught: number;
  covered: number;
  uncovered: number[];
}

export function reportOn(state: CaseState, { hash, tests = [] }: Proposal): SuiteReport {
  const { cells = [], faults = [], coverage = [] } = state.evidence.get(hash)?.assessment ?? {};
  const own = coverage.find(({ path }) => path === mainFileOf(state));
  return {
    passing: tests.filter((_, index) => cells[index]?.status === "pass"),
    failing: tests.flatMap((body, index) => {
      const cell = cells[index];
      return cell && ["wrong", "crash", "timeout"].includes(cell.status) ? [{ body, cell }] : [];
    }),
    faults,
    caught: faults.filter(({ caught }) => caught).length,
    covered: own?.covered.length ?? 0,
    uncovered: own?.uncovered ?? [],
  };
}
