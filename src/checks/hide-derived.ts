// Code can reverse a secret, encode it or spell it out, and no search of its output would find that.
// So a model's code runs again on the masked tree, and only what both runs show is kept.
import { changedPaths, partOf } from "../core/patch/change.ts";
import type { CheckResult, CheckSpec, SpecOf, Workspace } from "../core/record/check.ts";
import type { Behaviour, Cell, Evidence } from "../core/record/evidence.ts";
import type { Change } from "../core/record/files.ts";
import type { TestBody } from "../core/record/test.ts";
import { mapStrings, maskData } from "../core/secrets/mask-data.ts";
import { Masker } from "../core/secrets/masker.ts";
import { DERIVED, derivedBeside } from "../core/secrets/wording.ts";
import { maskedOverlay } from "../projects/masked-tree.ts";
import type { CheckContext } from "./context.ts";
import { isRunnable } from "../languages/language.ts";
import { runCheck } from "./run-check.ts";

interface Observed {
  body: TestBody;
  cell: Cell;
}

type Hide = (observed: Observed[], change?: Change, mainFile?: string) => Promise<void>;

/** These tell no more than a pass or a failure does. */
const TRUTH = /^(?:true|false|none|null|undefined)$/i;

/** Times, addresses and temporary folders, which differ between any two runs. */
const UNSTEADY = /\b\d+\.\d+|\b\d+ ?ms\b|\b0x[\da-f]{6,16}\b|\/tmp\/[\w-]+/g;

/** The result without what its cells show of a secret. Whether each test passed is never changed. */
export async function hideDerived(
  spec: CheckSpec,
  real: CheckResult,
  context: CheckContext,
): Promise<CheckResult> {
  if (!spec.workspace.secrets) return real;
  const result = structuredClone(real);
  const hide = hider(spec, context);
  const paired = (bodies: TestBody[], cells: (Cell | undefined)[]): Observed[] =>
    bodies.flatMap((body, index) => (cells[index] ? [{ body, cell: cells[index] }] : []));

  if (spec.type === "validate" && result.type === "validate") {
    const cells = spec.tests.map(({ id }) => result.evidence.cells[id]);
    await hide(
      paired(
        spec.tests.map(({ body }) => body),
        cells,
      ),
      partOf(spec),
    );
    if (result.evidence.suite && changedPaths(spec).length > 0)
      await hideInSuite(spec, result.evidence, context);
  } else if (spec.type === "assess" && result.type === "assess") {
    await hide(paired(spec.tests, result.cells));
  } else if (spec.type === "compare" && result.type === "compare") {
    for (const [path, moves] of Map.groupBy(result.moves, ({ path }) => path)) {
      await hide(
        moves.map(({ body, before }) => ({ body, cell: before })),
        undefined,
        path,
      );
      await hide(
        moves.map(({ body, after }) => ({ body, cell: after })),
        partOf(spec),
        path,
      );
    }
  } else if (result.type === "reproduce") {
    await hide(result.attempts);
    // These sentences quote what was raised.
    for (const attempt of result.attempts) {
      if (!JSON.stringify(attempt.cell.behaviour.exception ?? "").includes(DERIVED)) continue;
      if (attempt.miss) attempt.miss.reason = "It fails in another way than the report says.";
      if (attempt.doubts?.failure) attempt.doubts.failure = "It may fail for lack of something.";
      result.diagnosis = null;
    }
  }
  return result;
}

function hider(spec: CheckSpec, context: CheckContext): Hide {
  const { workspace } = spec;
  const masker = new Masker(workspace.secrets ?? [], workspace.files);
  return async (observed, change = { files: {} }, mainFile = workspace.mainFile) => {
    const telling = observed.filter(({ body, cell }) => isRunnable(body) && tells(body, cell));
    if (telling.length === 0) return;
    const twin = await runCheck(
      {
        type: "validate",
        workspace: { ...(await maskedWorkspace(workspace, masker, context)), mainFile },
        ...maskData(change, masker),
        tests: telling.map(({ body }, index) => ({
          id: `${index}`,
          origin: "juror",
          body: maskData(body, masker),
        })),
        fresh: false,
        ignoresTypes: spec.type !== "validate" || spec.ignoresTypes,
      },
      context,
    );
    for (const [index, { cell }] of telling.entries()) {
      const seen = twin.type === "validate" ? twin.evidence.cells[index] : undefined;
      const hidden = withoutDerived(cell.behaviour, seen?.behaviour ?? {}, masker);
      if (cell.canned && cell.canned.join() !== seen?.canned?.join()) cell.canned = [DERIVED];
      if (hidden.exception?.type.startsWith(DERIVED) && cell.key) cell.key = `!${DERIVED}`;
      cell.behaviour = hidden;
    }
  };
}

async function maskedWorkspace(
  workspace: Workspace,
  masker: Masker,
  { projects }: CheckContext,
): Promise<Workspace> {
  return {
    ...workspace,
    files: { ...workspace.files, ...(await maskedOverlay(projects, workspace, masker)) },
    harness: workspace.harness && masker.text(workspace.harness),
  };
}

/**
 * Keeps the lines that the project's tests also print without the change, or on the masked tree.
 * That second run is spared where nothing failed, since nobody then needs what was printed.
 */
async function hideInSuite(
  spec: SpecOf<"validate">,
  evidence: Evidence,
  context: CheckContext,
): Promise<void> {
  const { workspace, baseline } = spec;
  const masker = new Masker(workspace.secrets ?? [], workspace.files);
  const tests = spec.tests.filter(({ body }) => !isRunnable(body));
  const cells = tests.flatMap(({ id }) => evidence.cells[id] ?? []);
  const needsTwin =
    cells.some(({ status }) => status !== "pass") || evidence.effect?.overruled.length;
  const twin =
    needsTwin &&
    (await runCheck(
      {
        ...spec,
        ...maskData(partOf(spec), masker),
        workspace: await maskedWorkspace(workspace, masker, context),
        tests,
        fresh: false,
      },
      context,
    ));

  const steady = (line: string): string => masker.text(line).replace(UNSTEADY, "").trim();
  const known = new Set([""]);
  const note = (text: string): string => {
    for (const line of text.split("\n")) known.add(steady(line));
    return text;
  };
  mapStrings([baseline, twin], note);
  const hidden = twin ? DERIVED : "…";
  const kept = (text: string): string =>
    text
      .split("\n")
      .map((line) => (known.has(steady(line)) ? line : hidden))
      .filter((line, index, all) => line !== hidden || all[index - 1] !== hidden)
      .join("\n");

  const { suite, effect } = evidence;
  for (const { id } of tests) {
    const cell = evidence.cells[id];
    const seen = twin && twin.type === "validate" ? twin.evidence.cells[id] : undefined;
    if (!cell) continue;
    cell.behaviour = mapStrings(cell.behaviour, kept);
    if (seen?.behaviour.output && cell.behaviour.output?.includes(DERIVED)) {
      cell.behaviour.output = derivedBeside(seen.behaviour.output);
    }
  }
  for (const result of [
    ...(suite?.results ?? []),
    ...(effect?.overruled ?? []),
    ...(effect?.proving ?? []),
  ]) {
    result.message &&= kept(result.message);
  }
  if (suite) suite.output = kept(suite.output);
}

/** A pass that shows only the value which the test itself spells out tells nothing. */
function tells(body: TestBody, { status, behaviour, canned }: Cell): boolean {
  const { value, ...rest } = behaviour;
  if (canned || Object.values(rest).some(Boolean)) return true;
  const plain = (text = ""): string => text.replaceAll('"', "'").replaceAll(" ", "");
  const isExpected =
    status === "pass" && body.form === "call" && plain(body.expected) === plain(value);
  return value !== undefined && !TRUTH.test(value) && !isExpected;
}

function withoutDerived(real: Behaviour, twin: Behaviour, masker: Masker): Behaviour {
  const kept = (text: string, other = ""): string =>
    TRUTH.test(text) || text === other || masker.text(text) === other ? text : derivedBeside(other);
  const { exception, files } = real;
  const shown = { ...real };
  for (const part of ["value", "arguments", "output"] as const) {
    if (real[part]) shown[part] = kept(real[part], twin[part]);
  }
  if (files && kept(JSON.stringify(files), JSON.stringify(twin.files)).startsWith(DERIVED)) {
    shown.files = { [DERIVED]: "" };
  }
  if (
    kept(JSON.stringify(real.mismatch ?? null), JSON.stringify(twin.mismatch)).startsWith(DERIVED)
  ) {
    delete shown.mismatch;
  }
  if (exception) {
    const isOrdinary = /^(?:[A-Z][a-z]{2,})*(?:Error|Exception)$/.test(exception.type);
    shown.exception = {
      ...exception,
      type: isOrdinary ? exception.type : kept(exception.type, twin.exception?.type),
      message: exception.message && kept(exception.message, twin.exception?.message),
    };
  }
  return shown;
}
