import { isTestFile } from "../../core/source/test-paths.ts";
import type { ReportedTest } from "../../languages/suite-report.ts";
import { FRAMEWORKS } from "../../languages/ecosystems.ts";
import type { WorkspaceFiles } from "../../projects/workspace-files.ts";

const RAISES = /\b(raise|throw)\b/;

export function isAssertion({ type, message }: NonNullable<ReportedTest["error"]>): boolean {
  return /Assert|Doc[Tt]estFailure|^Failed$/.test(type) || /^expect(\(|ed )/.test(message);
}

/** The code gave the test something to disagree with: it did not crash, hang or lack what was called. */
export async function isHandled(
  { status, error, message = "" }: ReportedTest,
  project: WorkspaceFiles,
): Promise<boolean> {
  if (status !== "fail") return false;
  if (!error) return !FRAMEWORKS.some(({ breakdown }) => breakdown?.test(message));
  if (isAssertion(error)) return true;
  const frame = error.frames.at(-1);
  if (!frame || isTestFile(frame.path)) return false;
  const source = (await project.readText(frame.path)) ?? "";
  return RAISES.test(source.split("\n")[frame.line - 1] ?? "");
}
