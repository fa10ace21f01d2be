import { analysisOf } from "../../languages/syntaxes.ts";

/** Whether the change does nothing but put the failure in a handler that discards it. */
export function swallowsError(language: string, before: string, after: string): boolean {
  const analysis = analysisOf(language);
  if (!analysis) return false;
  const [old, changed] = [analysis.errorHandling(before), analysis.errorHandling(after)];
  const known = new Set(old.statements);
  return (
    changed.discarding > old.discarding &&
    changed.statements.every((statement) => known.has(statement))
  );
}
