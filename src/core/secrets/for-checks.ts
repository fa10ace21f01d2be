import type { CaseState } from "../case/state.ts";
import { turnsOf } from "../case/work.ts";
import type { Check, CheckSpec } from "../record/check.ts";
import { unmask } from "./unmask.ts";

/** A check that runs a model's code is told the secrets, so that it can hide what is made of them. */
export function withSecrets(spec: CheckSpec, state: CaseState, check: Check): CheckSpec {
  const secrets = state.secrets.filter(({ unmasked }) => !unmasked);
  const attempt = spec.type === "reproduce" ? turnsOf(state, "reproduce").at(-1) : undefined;
  // Attempts are read from the reply, which is stored with its placeholders.
  const isVetted = spec.type === "reproduce" && attempt && !attempt.unreadable;
  let real: CheckSpec = isVetted ? { ...spec, tests: unmask(spec.tests, state.secrets) } : spec;
  if ((spec.type === "compare" || spec.type === "search") && secrets.length > 0) {
    real = { ...spec, secrets };
  }

  const tests = spec.type === "validate" ? spec.tests : [...state.tests.values()];
  const runsModelCode =
    attempt !== undefined ||
    state.harness !== undefined ||
    check.proposalIds.some((id) => state.proposals.get(id)?.turnId !== undefined) ||
    tests.some(({ origin }) => origin !== "user" && origin !== "project");
  if (secrets.length === 0 || !runsModelCode || state.turns.size === 0) return real;
  return { ...real, workspace: { ...real.workspace, secrets } };
}
