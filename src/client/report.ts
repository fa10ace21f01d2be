import type { CaseState } from "../core/case/state.ts";
import { counted, fenced, inlineCode } from "../core/present/text.ts";
import { type Passage, passagesOf } from "../core/present/passages.ts";
import { offersCode, outcomeWords, seatName } from "../core/present/wording.ts";
import { changedPaths } from "../core/patch/change.ts";
import { makePatch } from "../core/patch/make-patch.ts";
import type { Question, Verdict } from "../core/record/verdict.ts";
import { oneLine } from "./narration.ts";

export interface Code {
  /** A file's path, a candidate's label, or "Patch". */
  name: string;
  language: string;
  text: string;
}

/** Where a case stands, for a terminal or an agent. Sentences hold Markdown's `code` and no more. */
export interface Report {
  headline?: string;
  prose?: string;
  passages: Passage[];
  code?: Code;
}

export function reportOf(state: CaseState, verdict: Verdict | undefined): Report {
  if (!verdict) return { prose: state.reply, passages: [] };
  const { title, meaning } = outcomeWords(state, verdict);
  const { outcome, confidence, confidenceReason, difference, fault, explanation } = verdict;
  const named = (id: string): string => {
    const label = state.proposals.get(id)?.candidate?.label;
    return label ? `${id} (${label})` : id;
  };
  const winner = state.opening.intake.candidates[verdict.winner ?? -1];
  const isContest = state.opening.intake.candidates.length > 1;
  const passages = [
    {
      heading: verdict.level
        ? "Level, and shown here"
        : (outcome === "hung" && "In the lead") || "Winner",
      sentences: winner && isContest ? [winner.label] : [],
    },
    {
      heading: "Remedy",
      sentences: fault && !explanation.includes(fault.remedy) ? [fault.remedy] : [],
    },
    ...passagesOf(verdict),
    {
      heading: `They differ on ${inlineCode(difference?.input ?? "")}`,
      sentences: (difference?.sides ?? []).map(
        ({ proposalIds, shown }) => `${proposalIds.map(named).join(", ")}: ${inlineCode(shown)}`,
      ),
    },
    { heading: "Checked", sentences: verdict.checked },
    { heading: "Not checked", sentences: verdict.unchecked },
    {
      heading: "The vote",
      sentences: verdict.tally.map(
        ({ proposalId, votes }) => `${named(proposalId ?? "Abstained")}: ${counted(votes, "vote")}`,
      ),
    },
    {
      heading: "Dissent",
      sentences: verdict.dissent.map(({ seat, proposalId, reason }) => {
        const who = seat === "user" ? "" : `${seatName(seat)} prefers `;
        return `${who}${named(proposalId)}. ${oneLine(reason, 300)}`;
      }),
    },
  ];
  return {
    headline:
      outcome === "mistrial"
        ? `${title}. ${meaning}`
        : `${title}, with ${confidence} confidence. ${meaning} ${confidenceReason}`,
    prose: explanation,
    passages: passages.filter(({ sentences }) => sentences.length > 0),
    code: offersCode(state, verdict) ? codeOf(state, verdict) : undefined,
  };
}

/** As Markdown, with its choices numbered from `first`. */
export function questionText({ text, input, choices }: Question, first: number): string {
  const lines = choices.map(({ label, means }, index) => {
    const isValue = means === "value" || means === "expected";
    return `${first + index}. ${isValue ? inlineCode(label) : label}`;
  });
  return [text, input && fenced(input), lines.join("\n")].filter(Boolean).join("\n\n");
}

/** A patch to the user's files, or the code where they brought none. A review's change is their own. */
function codeOf({ kind, opening, formats }: CaseState, verdict: Verdict): Code | undefined {
  const { language } = opening.intake;
  const { files, patch, asPasted } = verdict;
  const [first, second] = changedPaths(verdict);
  if (!first || kind.delivers === "report" || patch === "") return undefined;
  const hasFiles = opening.project !== undefined || Object.keys(formats).length > 0;
  const name = opening.intake.candidates[verdict.winner ?? -1]?.label ?? first;
  const code = second ? undefined : files[first];
  if (!hasFiles && code !== undefined) return { name, language, text: asPasted ?? code };
  const text =
    (hasFiles && patch) || makePatch({ files: {}, formats: {} }, { ...verdict, removed: [] });
  return { name: "Patch", language: "diff", text };
}
