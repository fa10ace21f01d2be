import { definitions } from "../../core/source/definitions.ts";
import { dedent, indentOf, isBlank } from "../../core/source/lines.ts";
import { isTestFile } from "../../core/source/test-paths.ts";
import type { WorkspaceFiles } from "../../projects/workspace-files.ts";
import { pathsNamedIn } from "./paths.ts";
import { frameworksOf, mayHoldTest } from "../../languages/ecosystems.ts";

const MOST_TESTS = 3;
const MOST_CHARACTERS = 1500;

/** From the line that holds a test's title to the line that closes it. */
function titledBlock(lines: string[], title: string): string[] {
  const start = lines.findIndex((line) => /["'`]/.test(line) && line.includes(title));
  if (start < 0) return [];
  const depth = indentOf(lines[start] ?? "").length;
  const end = lines.findIndex(
    (line, index) => index > start && !isBlank(line) && indentOf(line).length <= depth,
  );
  const closes = /^\s*[})]/.test(lines[end] ?? "");
  return lines.slice(start, end < 0 ? undefined : end + Number(closes));
}

function sourceOfTest(path: string, text: string, name: string): string {
  const lines = text.split("\n");
  const defined = frameworksOf(path)?.functionOf?.(name);
  if (defined === undefined) return titledBlock(lines, name.split(" > ").at(-1) ?? name).join("\n");
  const span = definitions(path, text).find((found) => `.${defined}`.endsWith(`.${found.name}`));
  return span ? lines.slice(span.startLine - 1, span.endLine).join("\n") : "";
}

/** The source of the first few failing tests, each cut short. */
export async function failingSource(files: WorkspaceFiles, failing: string[]): Promise<string> {
  const names = failing.slice(0, MOST_TESTS);
  const wanted = (path: string): boolean =>
    isTestFile(path) && names.some((name) => mayHoldTest(path, name));
  const sources = new Set<string>();
  for await (const [path, text] of files.scan(wanted)) {
    for (const name of names.filter((each) => mayHoldTest(path, each))) {
      sources.add(dedent(sourceOfTest(path, text, name)).slice(0, MOST_CHARACTERS));
    }
  }
  return [...sources].filter(Boolean).slice(0, MOST_TESTS).join("\n\n");
}

/** The start of the script that a command runs, for a command that reports no test by name. */
export async function scriptSource(
  files: WorkspaceFiles,
  command: string,
  paths: string[],
): Promise<string> {
  const opened = await files.open(pathsNamedIn(command, paths).slice(0, 1));
  return Object.values(opened.files).join("").slice(0, MOST_CHARACTERS);
}
