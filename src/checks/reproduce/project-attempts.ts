import type { ResultOf, SpecOf } from "../../core/record/check.ts";
import type { Cell, ProjectResult } from "../../core/record/evidence.ts";
import type { Symptom } from "../../core/record/intake.ts";
import type { Miss } from "../../core/record/reproduction.ts";
import { showInput } from "../../core/source/show-test.ts";
import type { Test } from "../../core/record/test.ts";
import { Unavailable } from "../run/prepared-workspace.ts";
import type { CheckContext } from "../context.ts";
import { runSuite } from "../project/run-suite.ts";
import { sharesStem } from "./mistakes.ts";
import { differenceFrom } from "./same-error.ts";
import { isAboutLack, lackIn, showLack } from "./set-up.ts";
import { isAssertion, isQuoted } from "./symptom.ts";

const MOST_ATTEMPTS = 40;
const SHORTEST_NAME = 5;
const ABOUT_TESTS = /\b(?:\w*tests?|specs?|suite|CI|build|red|green|pass|failing|failures?)\b/i;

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

  const isPointedAt = named.length > 0 || alike.length > 0;
  return tests.flatMap(({ id, body }) => {
    const cell = result.evidence.cells[id];
    if (!cell) return [];
    if (cell.status === "pass") return { body, cell, reproduces: false };
    const miss = missOfTest(id, cell, symptom, isPointedAt);
    return { body, cell, reproduces: !miss, miss };
  });
}

/** A project may have tests that fail for reasons of their own, which no fix for this bug would mend. */
function missOfTest(
  id: string,
  cell: Cell,
  symptom: Symptom,
  isPointedAt: boolean,
): Miss | undefined {
  const { error, text, hangs, calls } = symptom;
  const { exception, output = "" } = cell.behaviour;
  const lack = exception && lackIn(exception, output);
  const difference =
    error &&
    exception &&
    differenceFrom(error, { ...exception, types: [exception.type], line: "", placing: "unknown" });
  const isReportedError = Boolean(error && exception && !difference);
  if (lack && !isReportedError && !isAboutLack(text, lack))
    return { kind: "set_up", reason: showLack(lack) };
  if (isPointedAt || isReportedError) return undefined;

  const other = (reason: string): Miss => ({ kind: "other", reason });
  if (cell.status === "timeout") return hangs ? undefined : other("The report describes no hang.");
  if (hangs) return other("The report describes a hang, and this ends.");
  if (error && !(isAssertion(error) && cell.status === "wrong")) {
    return other(difference || `The report names ${error.type}, which this test does not raise.`);
  }
  const about = [text, ...calls.map((call) => showInput(call))].join(" ");
  if (
    !/\p{L}/u.test(text) ||
    ABOUT_TESTS.test(text) ||
    sharesStem(
      `${id} ${exception?.message ?? ""} ${exception?.frames.map(({ name }) => name).join(" ") ?? ""}`,
      about,
    )
  )
    return undefined;
  return other("The report neither mentions failing tests nor names anything in this one.");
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
  // pytest ends with a line that has the type alone, which says nothing of the message.
  return lines
    .filter((line) => error.message === "" || !line.trimEnd().endsWith(error.type))
    .some((line) =>
      isQuoted(
        error,
        line
          .split(error.type)
          .at(-1)
          ?.replace(/^.*?: /, "") ?? "",
      ),
    );
}
