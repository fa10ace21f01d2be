import type { CheckSpec, ResultOf } from "../../core/record/check.ts";

export const CHECK_AGENTS = {
  AGENT_ERROR_RECREATION: { name: "ErrorRecreationAgent", workflow: "ERROR_WORKFLOW" },
  AGENT_SOLUTION_VALIDATION: { name: "SolutionValidationAgent", workflow: "VALIDATION_WORKFLOW" },
  AGENT_TESTING: { name: "TestingAgent", workflow: "TESTING_WORKFLOW" },
} as const;
export type CheckAgentBinding = keyof typeof CHECK_AGENTS;

/** A check as it travels: ids only, with its spec in R2. */
export interface Ticket {
  owner: string;
  /** A case's id, or a task's. */
  caseId: string;
  checkId: string;
  /** A task of the API is one check, and no Jury waits for it. */
  isTask: boolean;
  /** Checks in one lane share one turn at the sandbox: those of a case, or of a batch of tasks. */
  lane: string;
  type: CheckSpec["type"];
  specHash: string;
  agent: CheckAgentBinding;
  cacheable: boolean;
}

/** Why a check gave no evidence. */
export type Failure = ResultOf<"fault" | "unavailable">;

/** How a check ended. Evidence is in R2; a failure travels here, since R2 may be what failed. */
export interface Ending {
  ms: number;
  failure?: Failure;
}

export type CheckMessage =
  { type: "check"; ticket: Ticket } | { type: "result"; ticket: Ticket; ending: Ending };

/** A queue message holds 128,000 bytes, and JSON takes up to six for a character. */
const FAULT_CHARACTERS = 8000;

export function failureEnding({ type, fault }: Failure, ms: number): Ending {
  const message = fault.message.slice(0, FAULT_CHARACTERS);
  const remedy = fault.remedy.slice(0, FAULT_CHARACTERS);
  return { ms, failure: { type, fault: { code: fault.code, message, remedy } } };
}

export function faultEnding(code: string, message: string, remedy: string): Ending {
  return { ms: 0, failure: { type: "fault", fault: { code, message, remedy } } };
}

export function lostEnding(where: string): Ending {
  return faultEnding(
    "check_lost",
    `A check was lost ${where}.`,
    "Try again. If it recurs, the server's log names the cause.",
  );
}
