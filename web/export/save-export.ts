import { foldEvents } from "../../src/core/case/fold.ts";
import type { CaseEvent } from "../../src/core/record/event.ts";
import { send } from "../server/request.ts";
import { saveFile } from "../ui/save-file.ts";
import type { CaseRecord } from "../viewer/case-record.ts";

function fileName(title: string, extension: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return `${["case", ...words.slice(0, 6)].join("-")}.${extension}`;
}

async function fetchText(path: string): Promise<string> {
  return (await send("GET", path)).text();
}

export async function saveHtml(events: CaseEvent[], title: string): Promise<void> {
  const [{ exportHtml }, script, style] = await Promise.all([
    import("../../src/core/present/html.ts"),
    fetchText("/export/viewer.js"),
    fetchText("/export/viewer.css"),
  ]);
  const exported = { format: 1, title, events } as const;
  saveFile(fileName(title, "html"), exportHtml(exported, { script, style }));
}

export async function markdownOf(events: CaseEvent[], title: string): Promise<string> {
  const { exportMarkdown } = await import("../../src/core/present/markdown.ts");
  return exportMarkdown(foldEvents(events), title);
}

export async function saveMarkdown(events: CaseEvent[], title: string): Promise<void> {
  saveFile(fileName(title, "md"), await markdownOf(events, title));
}

/** The record is masked, so its owner gets the file's text from the server. */
export async function saveTests(record: CaseRecord, owned: boolean): Promise<void> {
  const { keptTestsFile } = await import("../../src/core/present/kept-tests.ts");
  const { state } = record.snapshot();
  const file = keptTestsFile(state);
  if (!file) throw new Error("None of this case’s tests can run outside it.");
  const source = owned ? await fetchText(`/api/cases/${state.opening.id}/tests`) : file.source;
  saveFile(file.path.slice(file.path.lastIndexOf("/") + 1), source);
}
