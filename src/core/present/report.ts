import type { CaseState } from "../case/state.ts";
import { broughtFiles } from "../case/thread.ts";
import { asText } from "./sentence.ts";
import { fenced, inlineCode } from "./text.ts";
import { dissentSentence, HEADINGS, type Passage, passagesOf, votesOf } from "./passages.ts";
import { captionOf, offersCode, outcomeWords, seatName } from "./wording.ts";
import { changedPaths } from "../patch/change.ts";
import { makePatch } from "../patch/make-patch.ts";
import type { Question, Verdict } from "../record/verdict.ts";

export interface Code {
  /** A file's path, a candidate's label, or "Patch". */
  name: string;
  language: string;
  text: string;
}

/** Where a case stands, for a terminal, an agent or an export. */
export interface Report {
  /** "Verified, with high confidence." */
  title?: string;
  summary?: string;
  /** Markdown. */
  prose?: string;
  passages: Passage[];
}

export function reportOf(state: CaseState, verdict: Verdict | undefined): Report {
  if (!verdict) return { prose: state.reply, passages: [] };
  const { title, meaning } = outcomeWords(state, verdict);
  const { outcome, confidence, confidenceReason, difference, tally, dissent } = verdict;
  const named = (id: string): string => {
    const label = state.proposals.get(id)?.candidate?.label;
    return label ? `${id} (${label})` : id;
  };
  const { candidates } = state.opening.intake;
  const winner = candidates.length > 1 ? candidates[verdict.winner ?? -1] : undefined;
  const sides = (difference?.sides ?? []).map(
    ({ proposalIds, shown }) => `${proposalIds.map(named).join(", ")}: ${inlineCode(shown)}`,
  );
  const votes = tally.map((row) => `${named(row.proposalId ?? "Abstained")}: ${votesOf(row)}`);
  const dissenting = dissent.map((each) => {
    const stance = asText(dissentSentence(verdict, each));
    return each.seat === "user" ? stance : `${seatName(each.seat)} ${stance}`;
  });
  const passages = [
    { heading: captionOf(state, verdict), sentences: winner ? [winner.label] : [] },
    ...passagesOf(verdict),
    { heading: `They differ on ${inlineCode(difference?.input ?? "")}`, sentences: sides },
    { heading: HEADINGS.checked, sentences: verdict.checked },
    { heading: HEADINGS.unchecked, sentences: verdict.unchecked },
    { heading: HEADINGS.tally, sentences: votes },
    { heading: HEADINGS.dissent, sentences: dissenting },
  ];
  const isDecided = outcome !== "mistrial" && outcome !== "hung";
  return {
    title: isDecided ? `${title}, with ${confidence} confidence.` : `${title}.`,
    summary: isDecided ? `${meaning} ${confidenceReason}`.trim() : meaning,
    prose: verdict.explanation,
    passages: passages.filter(({ sentences }) => sentences.length > 0),
  };
}

/** As Markdown, with its choices numbered from `first`. */
export function questionText(
  { text, input, choices }: Question,
  first: number,
  { proposals }: Pick<CaseState, "proposals">,
): string {
  const lines = choices.map(({ label, means, proposalIds }, index) => {
    const isValue = means === "value" || means === "expected";
    const names = proposalIds.flatMap((id) => proposals.get(id)?.candidate?.label ?? []);
    const whose = names.length > 0 ? ` (${names.map(inlineCode).join(", ")})` : "";
    return `${first + index}. ${isValue ? inlineCode(label) : label}${whose}`;
  });
  return [text, input && fenced(input), lines.join("\n")].filter(Boolean).join("\n\n");
}

/** A patch to the user's files, or the code where they brought none. A review's change is their own. */
export function codeToShow(state: CaseState, verdict: Verdict | undefined): Code | undefined {
  if (!verdict || !offersCode(state, verdict)) return undefined;
  const { kind, opening } = state;
  const { language } = opening.intake;
  const { patch, asPasted, sinceStart: change = verdict } = verdict;
  const [first, second] = changedPaths(change);
  if (!first || kind.delivers === "report" || patch === "") return undefined;
  const hasFiles =
    opening.project !== undefined || Object.keys(broughtFiles(state).formats).length > 0;
  const name = opening.intake.candidates[verdict.winner ?? -1]?.label ?? first;
  const code = second ? undefined : change.files[first];
  if (!hasFiles && code !== undefined) return { name, language, text: asPasted ?? code };
  const text =
    (hasFiles && patch) || makePatch({ files: {}, formats: {} }, { ...change, removed: [] });
  return { name: "Patch", language: "diff", text };
}
