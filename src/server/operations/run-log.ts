import { isLaptop } from "../../config/mode.ts";
import type { CheckMessage } from "../../checks/queue/messages.ts";
import { auditAll, type AuditedAction } from "../storage/audit-log.ts";
import type { DatabaseEnv } from "../storage/database.ts";

/** Audits the checks that a batch reports, in one write. A laptop's user has only the record. */
export async function auditRuns(
  env: DatabaseEnv,
  { messages }: MessageBatch<CheckMessage>,
): Promise<void> {
  if (isLaptop(env)) return;
  const actions = messages.flatMap(({ body, attempts }): AuditedAction[] => {
    if (body.type !== "result" || attempts > 1) return [];
    const { owner, caseId, checkId, isTask } = body.ticket;
    const action = body.ending.failure ? "run.failed" : "run.finished";
    return [{ owner, action, subject: isTask ? caseId : `${caseId} ${checkId}` }];
  });
  if (actions.length > 0) await auditAll(env, actions);
}
