import type { CaseStatus, CaseView } from "../core/api/cases.ts";
import type { CaseState } from "../core/case/state.ts";
import { KIND_WORDS } from "../core/present/kind-words.ts";
import { clipped } from "../core/present/text.ts";
import type { Usage } from "../core/record/debate.ts";
import type { CaseKind } from "../core/record/intake.ts";
import type { Outcome } from "../core/record/verdict.ts";

const TITLE_LENGTH = 80;

export interface CaseNote {
  id: string;
  parentId?: string | null;
  title: string;
  kind: CaseKind;
  status: CaseStatus;
  outcome?: Outcome | null;
  usage: Usage;
  createdAt: number;
  ms: number;
}

export function viewOf({ opening, status, verdict, reply, usage }: CaseState): CaseView {
  return { id: opening.id, kind: opening.intake.kind, status, verdict, reply, usage };
}

/** The case's line in the history. */
export function noteOf(state: CaseState): CaseNote {
  const { id, parentId, intake } = state.opening;
  return {
    id,
    parentId,
    title: titleOf(state),
    kind: intake.kind,
    status: state.status,
    outcome: state.verdict?.outcome,
    usage: state.usage,
    createdAt: state.openedAt,
    ms: state.spentMs,
  };
}

/** The first line of the user's words, or what the case is about when they brought only code. */
function titleOf({ opening: { intake, project }, entry }: CaseState): string {
  const words = intake.task.trim().split("\n", 1)[0]?.trim() ?? "";
  const isCode = /^(```|def |from |import |class |function |async |const |\/\*|Traceback)/.test(
    words,
  );
  if (words !== "" && !isCode) return clipped(words, TITLE_LENGTH);
  const { label, verb = label } = KIND_WORDS[intake.kind];
  return clipped(`${verb} ${project?.name ?? entry.name ?? intake.mainFile}`, TITLE_LENGTH);
}
