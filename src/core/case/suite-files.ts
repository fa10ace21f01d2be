import type { Files } from "../record/files.ts";
import type { TestBody } from "../record/test.ts";
import { definitions } from "../source/definitions.ts";
import { testFile, testFilePath } from "../source/test-file.ts";
import { mainFileOf } from "./findings.ts";
import type { CaseState } from "./state.ts";

/** The tests as a file that runs without the jury, against the user's code with these changes. */
export function testSource(
  state: CaseState,
  tests: TestBody[],
  { changes = {}, ...options }: { changes?: Files; label?: string; vitest?: boolean },
): string {
  const mainFile = mainFileOf(state);
  const source = changes[mainFile] ?? state.files[mainFile] ?? "";
  const names = definitions(mainFile, source)
    .map(({ name }) => name)
    .filter((name) => !name.includes("."));
  const { intake, place } = state.opening;
  const { language } = intake;
  return testFile(tests, {
    language,
    mainFile,
    names,
    source,
    ...options,
    harness: state.harness,
    place,
  });
}

/** A new file, since the user's own tests may already have the usual name. */
export function suiteFiles(state: CaseState, tests: TestBody[]): Files {
  const { intake, project } = state.opening;
  const usual = testFilePath(intake.language, mainFileOf(state));
  const taken = project !== undefined || Object.hasOwn(state.files, usual);
  const other = testFilePath(intake.language, mainFileOf(state).replace(/(\.\w+)?$/, "_jury$1"));
  const label = (state.entry.name ?? "case").replaceAll(/\W/g, "_");
  return { [taken ? other : usual]: testSource(state, tests, { label }) };
}
