import type { ResultOf, SpecOf } from "../../core/record/check.ts";
import type { ProjectResult } from "../../core/record/evidence.ts";
import type { Symptom } from "../../core/record/intake.ts";
import type { Test } from "../../core/record/test.ts";
import { Unavailable } from "../batch/site.ts";
import type { CheckContext } from "../context.ts";
import { runSuite } from "../project/run-suite.ts";
import { isAssertion, isCompatible, showsSymptom } from "./symptom.ts";

const MOST_ATTEMPTS = 40;
const SHORTEST_NAME = 5;

/** The project's failing tests. Each failed in the baseline, and is run once more here. */
export async function projectAttempts(
  { workspace, baseline, symptom }: SpecOf<"reproduce">,
  context: CheckContext,
): Promise<ResultOf<"reproduce">["attempts"]> {
  const failing = (baseline?.results ?? []).filter(({ status }) => status === "fail");
  const named = failing.filter(({ name }) => isNamed(name, symptom));
  const alike = failing.filter((result) => hasMessage(result, symptom));
  const tests = ([named, alike].find((group) => group.length > 0) ?? failing)
    .slice(0, MOST_ATTEMPTS)
    .map(({ name }): Test => ({ id: name, origin: "project", body: { form: "project", name } }));
  if (tests.length === 0) return [];

  const spec = { type: "validate", workspace, files: {}, tests, baseline, fresh: true } as const;
  const result = await runSuite(spec, context);
  if (result.type === "unavailable") throw new Unavailable(result.fault);

  const isSpecific = symptom.error !== null || symptom.hangs || symptom.calls.length > 0;
  const allCount = named.length > 0 || alike.length > 0 || !isSpecific;
  return tests.flatMap(({ id, body }) => {
    const cell = result.evidence.cells[id];
    if (!cell) return [];
    const failure = { cell, types: [cell.behaviour.exception?.type ?? ""], isOwn: true };
    const fits = allCount || showsSymptom(failure, symptom);
    return { body, cell, reproduces: cell.status !== "pass" && fits };
  });
}

/** A report gives a test's own name, but seldom its whole id. */
function isNamed(id: string, { text, frames }: Symptom): boolean {
  const name =
    id
      .split(/::| > |(?<=^\S+)\.(?=\w+$)/)
      .at(-1)
      ?.replace(/\[.*/s, "") ?? id;
  if (frames.some((frame) => frame.name === name)) return true;
  const [, after] = name.length >= SHORTEST_NAME ? text.split(name, 2) : [];
  return after !== undefined && !/^\w/.test(after);
}

function hasMessage({ message = "" }: ProjectResult, { error }: Symptom): boolean {
  if (!error) return false;
  if (isAssertion(error)) return error.message !== "" && message.includes(error.message);
  const lines = message.split("\n").filter((line) => line.includes(error.type));
  return lines.some((line) => isCompatible(error, line.split(error.type).at(-1) ?? ""));
}
