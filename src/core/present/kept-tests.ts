import { profileOf } from "../../languages/index.ts";
import { isAnalysed } from "../../languages/syntaxes.ts";
import { mainFileOf } from "../case/findings.ts";
import { asserts, testsOfRank } from "../case/results.ts";
import { settledBody } from "../case/settled-tests.ts";
import type { CaseState } from "../case/state.ts";
import { testSource } from "../case/suite-files.ts";
import { withinOf } from "../source/show-test.ts";
import { testFilePath } from "../source/test-file.ts";

/**
 * The user's tests and those that the jury upheld, as a pytest or vitest file for the folder that
 * holds the verdict's files. Undefined where there are none, or for another language.
 */
export function keptTestsFile(state: CaseState): { path: string; source: string } | undefined {
  const { language, isPasted } = state.opening.intake;
  const kept = [
    ...testsOfRank(state, "required", "reproduction", "upheld")
      .flatMap((test) => settledBody(state, test) ?? [])
      .filter(({ form }) => form !== "suite" && form !== "project"),
    // These hold a reproduction that expected nothing to what the fix returns.
    ...(state.verdict?.regression?.tests ?? []),
  ].filter((body) => asserts(body) && !withinOf(body));
  const bodies = [...new Map(kept.map((body) => [JSON.stringify(body), body])).values()];
  if (bodies.length === 0 || !isAnalysed(language)) return undefined;

  const hint = `Your code was pasted, so this takes it from ${mainFileOf(state)}. Put your own file's name in its place.`;
  const note = isPasted ? `${profileOf(language).comment} ${hint}\n` : "";
  return {
    // The user's own tests may already have the usual name.
    path: testFilePath(language, mainFileOf(state).replace(/(\.\w+)?$/, "_kept$1")),
    source:
      note +
      testSource(state, bodies, {
        changes: state.verdict?.files,
        label: "kept",
        vitest: true,
      }),
  };
}
