import { isTestFile } from "../../core/source/test-paths.ts";
import type { ProjectFiles } from "./project-files.ts";
import type { ReportedTest } from "../../languages/suite-report.ts";
import { FRAMEWORKS } from "../../languages/ecosystems.ts";

const RAISES = /\b(raise|throw)\b/;

export function isAssertion({ type, message }: NonNullable<ReportedTest["error"]>): boolean {
  return /Assert|Doc[Tt]estFailure|^Failed$/.test(type) || /^expect(\(|ed )/.test(message);
}

/** The code gave the test something to disagree with: it did not crash, hang or lack what was called. */
export async function isHandled(
  { status, error, message = "" }: ReportedTest,
  project: ProjectFiles,
): Promise<boolean> {
  if (status !== "fail") return false;
  if (!error) return !FRAMEWORKS.some(({ breakdown }) => breakdown?.test(message));
  if (isAssertion(error)) return true;
  const frame = error.frames.at(-1);
  if (!frame || isTestFile(frame.path)) return false;
  const source = (await project.read([frame.path]))[frame.path] ?? "";
  return RAISES.test(source.split("\n")[frame.line - 1] ?? "");
}
