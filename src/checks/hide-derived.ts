// Code can reverse a secret, encode it or spell it out, and no search of its output would find that.
// So a model's code runs again on the masked tree, and only what both runs show is kept.
import { partOf } from "../core/patch/change.ts";
import type { CheckSpec, Workspace } from "../core/record/check.ts";
import type { Behaviour, Cell } from "../core/record/evidence.ts";
import type { TestBody } from "../core/record/test.ts";
import { maskData } from "../core/secrets/mask-data.ts";
import { Masker } from "../core/secrets/masker.ts";
import { DERIVED, derivedBeside } from "../core/secrets/wording.ts";
import { maskedOverlay } from "../projects/masked-tree.ts";
import type { CheckEvidence, Hider } from "./check-type.ts";
import { checkType } from "./check-types.ts";
import type { CheckContext } from "./context.ts";
import { isRunnable } from "../languages/language.ts";
import { runCheck } from "./run-check.ts";

/** These tell no more than a pass or a failure does. */
const TRUTH = /^(?:true|false|none|null|undefined)$/i;

/** The result without what its cells show of a secret. Whether each test passed is never changed. */
export async function hideDerived(
  spec: CheckSpec,
  real: CheckEvidence,
  context: CheckContext,
): Promise<CheckEvidence> {
  if (!spec.workspace.secrets) return real;
  const result = structuredClone(real);
  await checkType(spec.type).hideDerived?.(result, spec, hiderFor(spec.workspace, context));
  return result;
}

function hiderFor(workspace: Workspace, context: CheckContext): Hider {
  const masker = new Masker(workspace.secrets ?? [], workspace.files);

  const runMasked: Hider["runMasked"] = async (spec) => {
    const masked = {
      ...spec.workspace,
      files: { ...workspace.files, ...(await maskedOverlay(context.projects, workspace, masker)) },
      harness: workspace.harness && masker.text(workspace.harness),
    };
    return runCheck({ ...spec, ...maskData(partOf(spec), masker), workspace: masked }, context);
  };

  const hideInCells: Hider["hideInCells"] = async (observed, options = {}) => {
    const { change = { files: {} }, mainFile = workspace.mainFile, checksTypes } = options;
    const telling = observed.flatMap(({ body, cell }) =>
      cell && isRunnable(body) && tells(body, cell) ? { body, cell } : [],
    );
    if (telling.length === 0) return;
    const twin = await runMasked({
      type: "validate",
      workspace: { ...workspace, mainFile },
      ...change,
      tests: telling.map(({ body }, index) => ({
        id: `${index}`,
        origin: "juror",
        body: maskData(body, masker),
      })),
      fresh: false,
      ignoresTypes: !checksTypes,
    });
    for (const [index, { cell }] of telling.entries()) {
      const seen = twin.type === "validate" ? twin.evidence.cells[index] : undefined;
      const hidden = withoutDerived(cell.behaviour, seen?.behaviour ?? {}, masker);
      if (cell.canned && cell.canned.join() !== seen?.canned?.join()) cell.canned = [DERIVED];
      if (hidden.exception?.type.startsWith(DERIVED) && cell.key) cell.key = `!${DERIVED}`;
      cell.behaviour = hidden;
    }
  };

  return { masker, runMasked, hideInCells };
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
