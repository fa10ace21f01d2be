import { profileOf } from "../../languages/index.ts";
import type { Fault } from "../record/fault.ts";
import type { CaseState } from "./state.ts";

/** Why no code can be run in this case, if that is so. */
export function whyNothingRuns(state: CaseState): Pick<Fault, "message" | "remedy"> | undefined {
  const { asks, packages, language } = state.opening.intake;
  if (asks !== "code") {
    return { message: "This question has no code to run.", remedy: "" };
  }
  if (!profileOf(language).hasRunner && !state.opening.project) {
    const remedy = "Bring it as a project with a test command to have its tests run.";
    return { message: `Snippets in ${language} cannot be run.`, remedy };
  }
  if (state.install === "declined") {
    return {
      message: `The code needs ${packages.join(", ")}, which you chose not to install.`,
      remedy: "File the case again and allow the install to have it run.",
    };
  }
  // Without a suite or a search there are still the other tests to run.
  for (const { type, result } of state.checks.values()) {
    const essential =
      ["validate", "reproduce", "assess"].includes(type) ||
      (type === "compare" && !state.opening.project);
    if (essential && result?.type === "unavailable") return result.fault;
  }
  return undefined;
}
