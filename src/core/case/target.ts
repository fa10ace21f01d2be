import { fixedPaths } from "../patch/left-out.ts";
import type { Target } from "../read/replies/target.ts";
import { locationOf, mainFileOf } from "./findings.ts";
import type { CaseState } from "./state.ts";

export function targetOf(state: CaseState): Target {
  const { entry, files, formats, binaries, opening } = state;
  return {
    language: opening.intake.language,
    mainFile: mainFileOf(state),
    entry,
    renamedFrom: opening.intake.renamedFrom,
    files,
    formats,
    binaries,
    spans: locationOf(state)?.spans,
    fixed: fixedPaths(opening.project),
  };
}
