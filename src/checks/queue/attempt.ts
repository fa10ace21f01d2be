import type { CheckResult, CheckSpec } from "../../core/record/check.ts";
import { logFailure } from "../../log.ts";
import { projectStore } from "../../projects/store.ts";
import { type Sandbox, SandboxFault } from "../../sandbox/contract.ts";
import { sandboxFor } from "../../sandbox/for-owner.ts";
import { checkType } from "../check-types.ts";
import { hideDerived } from "../hide-derived.ts";
import { runCheck } from "../run-check.ts";
import type { QueueEnv } from "./addresses.ts";
import { writeCached } from "./cache.ts";
import { loadSpec, storeResult } from "./files.ts";
import { type Ending, failureEnding, faultEnding, lostEnding, type Ticket } from "./messages.ts";

/** Runs a check once and stores its evidence. It throws only what another attempt might mend. */
export async function attemptCheck(env: QueueEnv, ticket: Ticket): Promise<Ending> {
  const spec = await loadSpec(env, ticket);
  if (!spec) return lostEnding("with its files");

  let timed: TimedResult;
  try {
    timed = await runTimed(env, ticket, spec);
  } catch (error) {
    if (error instanceof SandboxFault) throw error;
    logFailure("running a check", error, { caseId: ticket.caseId, checkId: ticket.checkId });
    return faultEnding(
      "check_failed",
      `A check could not be carried out: ${sentenceOf(error)}`,
      "Try again. If it recurs, report it with the server's log.",
    );
  }

  const { result, ms } = timed;
  if ("fault" in result) return failureEnding(result, ms);
  // A Jury can weigh a partial result, and a task cannot.
  if (ticket.isTask && checkType(result.type).task?.isPartial?.(result)) {
    throw new SandboxFault("A test could not be run.");
  }
  await Promise.all([storeResult(env, ticket, result), writeCached(env, ticket, result)]);
  return { ms };
}

export function exhaustedEnding(lastError: unknown): Ending {
  return faultEnding(
    "sandbox_failed",
    `The sandbox failed on every attempt: ${sentenceOf(lastError)}`,
    "Check the sandbox on the status page or with `jury doctor`, restart the server if it is down, and try again.",
  );
}

interface TimedResult {
  result: CheckResult;
  ms: number;
}

async function runTimed(
  env: QueueEnv,
  { owner, caseId }: Ticket,
  spec: CheckSpec,
): Promise<TimedResult> {
  const real = sandboxFor(env, owner, caseId);
  let commandMs = 0;
  const sandbox: Sandbox = {
    async run(command) {
      const result = await real.run(command);
      commandMs += result.ms;
      return result;
    },
  };
  const startedAt = Date.now();
  const context = { sandbox, projects: projectStore(env, owner) };
  const found = await runCheck(spec, context);
  const result = "fault" in found ? found : await hideDerived(spec, found, context);
  // The clock counts waits for a slot, and the sum counts parallel commands twice.
  return { result, ms: Math.round(Math.min(Date.now() - startedAt, commandMs)) };
}

function sentenceOf(error: unknown): string {
  const text = (error instanceof Error ? error.message : String(error)).slice(0, 1000);
  return text.endsWith(".") ? text : `${text}.`;
}
