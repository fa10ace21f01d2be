import { html } from "hono/html";
import type { CaseView } from "../../core/api/cases.ts";
import { outcomeTitle } from "../../core/present/wording.ts";

const PREVIEW_CHARACTERS = 200;

/** Gives the page's shell the title and the text that a chat app shows for a pasted link. */
export async function withPreview(
  shell: Response,
  title: string,
  view: CaseView,
): Promise<Response> {
  const preview = previewOf(view);
  const tags = await html`<title>${title} · Code Jury</title>
    <meta name="robots" content="noindex, nofollow" />
    <meta name="description" content="${preview}" />
    <meta property="og:site_name" content="Code Jury" />
    <meta property="og:title" content="${title}" />
    <meta property="og:description" content="${preview}" />`;
  return new HTMLRewriter()
    .on('meta[name="description"]', { element: (meta) => void meta.remove() })
    .on("head > title", { element: (old) => void old.replace(tags.toString(), { html: true }) })
    .transform(shell);
}

function previewOf({ kind, status, verdict, reply }: CaseView): string {
  if (status === "open") return "The case is running. Watch it live.";
  if (!verdict) return shortened(reply ?? "The case was stopped before a verdict.");
  const outcome = outcomeTitle(verdict.outcome, kind).toLowerCase();
  return shortened(`Verdict: ${outcome}, ${verdict.confidence} confidence. ${verdict.explanation}`);
}

function shortened(text: string): string {
  const line = text.replaceAll(/\s+/g, " ").trim();
  if (line.length <= PREVIEW_CHARACTERS) return line;
  return `${line.slice(0, PREVIEW_CHARACTERS - 1).toWellFormed()}…`;
}
