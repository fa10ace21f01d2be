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

export async function saveHtml(record: CaseRecord, title: string): Promise<void> {
  const [{ exportHtml }, script, style] = await Promise.all([
    import("../../src/core/export/html.ts"),
    fetchText("/export/viewer.js"),
    fetchText("/export/viewer.css"),
  ]);
  const exported = { format: 1, title, events: record.events } as const;
  saveFile(fileName(title, "html"), exportHtml(exported, { script, style }));
}

export async function markdownOf(record: CaseRecord, title: string): Promise<string> {
  const { exportMarkdown } = await import("../../src/core/export/markdown.ts");
  return exportMarkdown(record.snapshot().state, title);
}

export async function saveMarkdown(record: CaseRecord, title: string): Promise<void> {
  saveFile(fileName(title, "md"), await markdownOf(record, title));
}

export async function saveTests(record: CaseRecord): Promise<void> {
  const { keptTestsFile } = await import("../../src/core/export/kept-tests.ts");
  const file = keptTestsFile(record.snapshot().state);
  if (!file) throw new Error("None of this case’s tests can run outside it.");
  saveFile(file.path.slice(file.path.lastIndexOf("/") + 1), file.source);
}
