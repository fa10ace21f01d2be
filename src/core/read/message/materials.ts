import type { Candidate } from "../../api/cases.ts";
import type { Kind } from "../../kinds/kind.ts";
import type { Files } from "../../record/files.ts";
import { Refusal } from "../../refusal.ts";
import type { Answer } from "./answers.ts";
import { fenced } from "./blocks/blocks.ts";
import { type Block } from "./blocks/block.ts";
import { asCandidate } from "./candidates.ts";
import { pastedFiles, sourcePaths } from "./main-file.ts";
import type { Submission } from "./submission.ts";

/** A submission sorted into the task, the user's own code and the answers to judge. */
export interface Materials {
  task: Block[];
  /** The pasted code that became `files`. */
  own: Block[];
  files: Files;
  candidates: Candidate[];
  notes: string[];
}

export function materialsOf(submission: Submission, kind: Kind, answers: Answer[]): Materials {
  const { blocks, request, context } = submission;
  const { base, rivals, notes } = sorted(submission, kind, answers);
  const own = base?.code ?? [];
  const files = base ? { ...submission.files, ...pastedFiles(own, submission) } : submission.files;
  const taken = new Set([...own, ...rivals.flatMap((rival) => rival.blocks)]);
  const task = [...blocks.filter((block) => !taken.has(block)), ...codeToPort(submission)];
  const candidates = [...(request.candidates ?? []), ...rivals.map(asCandidate)];
  if (kind.judges && candidates.length === 0) {
    const [path] = context.project ? [] : sourcePaths(files, submission);
    if (path === undefined) {
      const message =
        "There is nothing to judge. Paste one or more answers, or send them in `candidates`.";
      throw new Refusal("nothing_to_judge", message);
    }
    candidates.push({ label: "Your code", files });
  }
  return { task, own, files, candidates, notes };
}

/** Which of the message's code is the user's own, and which is to be judged. */
function sorted(
  { request, context, files }: Submission,
  kind: Kind,
  answers: Answer[],
): { base?: Answer; rivals: Answer[]; notes: string[] } {
  const isPatch = ({ code }: Answer): boolean => code.some((block) => block.kind === "patch");
  // Beside files that came another way, pasted code is a quotation from them.
  const canOwn = Object.keys(files).length === 0 && !context.project;
  const whole = canOwn ? answers.filter((answer) => !isPatch(answer)) : [];
  if (!kind.judges) {
    const notes =
      whole.length > 1
        ? ["The message has several versions of the code. The first is taken as yours."]
        : [];
    return { base: whole[0], rivals: [], notes };
  }
  const given = request.candidates ?? [];
  const changesIt = answers.some(isPatch) || given.some(({ patch }) => patch);
  const introducesIt =
    whole[0]?.label === undefined && answers.filter(({ label }) => label !== undefined).length > 1;
  const base = changesIt || introducesIt ? whole[0] : undefined;
  return {
    base,
    rivals: given.length > 0 ? [] : answers.filter((answer) => answer !== base),
    notes: [],
  };
}

/** A follow-up in another language starts with no files, and its jurors still need the parent's code. */
function codeToPort({ context: { parent }, language }: Submission): Block[] {
  if (!parent || parent.intake.language === language) return [];
  return Object.values(parent.files).map((code) => {
    const raw = `\n${fenced(code.trimEnd(), parent.intake.language)}`;
    return { kind: "patch", text: code, raw };
  });
}
