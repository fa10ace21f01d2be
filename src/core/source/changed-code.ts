import { diffArrays } from "diff";
import { profileOf, sourceLanguage } from "../../languages/index.ts";
import { fileAt } from "../patch/paths.ts";
import type { Coverage } from "../record/evidence.ts";
import type { Change, Files } from "../record/files.ts";
import { indentOf, isBlank } from "./lines.ts";
import { plainSteps } from "./plain-steps.ts";
import { analysisOf } from "../../languages/syntaxes.ts";
import type { Step, Steps } from "./code-step.ts";
import { isTestFile } from "./test-paths.ts";

/** Past this many edits, a file counts as written anew. */
const MOST_EDITS = 4000;
const ONLY_PUNCTUATION = /^[\s()[\]{};,]*$/;
const ASSIGNED_NAME = /([A-Za-z_$][\w$]*)\s*(?::[^=]*)?=(?![=>])/;

/** A statement that a change writes, or beside which it removes code. */
export interface ChangedCode {
  path: string;
  /** In the file as it is afterwards. */
  lines: number[];
  /** A run reached it if it ran any of these. */
  shownBy: Step[];
}

interface Row {
  line: number;
  text: string;
}

/** What a change does to code that can run. Tests, comments, documentation and data are not that. */
export function changedCode(before: Files, change: Change): ChangedCode[] {
  return Object.entries(change.files).flatMap(([path, text]) => {
    const language = sourceLanguage(path, text);
    if (language === null || isTestFile(path) || profileOf(language).typesFile?.test(path))
      return [];
    const old = fileAt(before, path);
    const source = old ?? renamedFrom(before, change, path) ?? "";
    const after = stepsOf(language, text);
    const lines = changedLines(stepsOf(language, source), after);
    // A file that only moved has to load from its new place.
    const first = old === undefined && lines.length === 0 ? rowsOf(after)[0]?.line : undefined;
    if (first) return [{ path, lines: [first], shownBy: [loading(after)] }];
    const byStep = Map.groupBy(lines, ({ step }) => step);
    return [...byStep].map(([step, own]) => ({
      path,
      lines: [...new Set(own.map(({ line }) => line))],
      shownBy: step ? usersOf(step, after) : [loading(after)],
    }));
  });
}

export function isReached({ path, shownBy }: ChangedCode, coverage: Coverage[]): boolean {
  const ran = (line: number): boolean =>
    shownBy.some(({ runs: [first, last] }) => first <= line && line <= last);
  return coverage.some((file) => file.path === path && file.covered.some(ran));
}

/** Where a change has code that must be called, running only its imports and headers shows nothing. */
export function heartOf(changed: ChangedCode[]): ChangedCode[] {
  const called = changed.filter(({ shownBy }) => shownBy.some(({ isCalled }) => isCalled));
  return called.length > 0 ? called : changed;
}

/** The lines of code that a change adds to a file, without their comments. */
export function addedCode(path: string, before: string, after: string): string[] {
  const language = sourceLanguage(path, after) ?? "";
  const old = new Set(rowsOf(stepsOf(language, before)).map(({ text }) => text.trim()));
  const rows = rowsOf(stepsOf(language, after)).map(({ text }) => text.trim());
  return rows.filter((text) => !old.has(text));
}

function stepsOf(language: string, source: string): Steps {
  return analysisOf(language)?.steps(source) ?? plainSteps(language, source);
}

function renamedFrom(
  before: Files,
  { files, removed = [] }: Change,
  path: string,
): string | undefined {
  const nameOf = (each: string): string | undefined => each.split("/").at(-1);
  const source =
    removed.find((old) => fileAt(before, old) === files[path]) ??
    removed.find((old) => nameOf(old) === nameOf(path));
  return source && fileAt(before, source);
}

function rowsOf({ code }: Steps): Row[] {
  return code.flatMap((text, index) =>
    isBlank(text) ? [] : { line: index + 1, text: text.trimEnd() },
  );
}

/** Each changed line with its step. A line with none changes only what loading the file does. */
function changedLines(before: Steps, after: Steps): { line: number; step?: Step }[] {
  const [oldRows, rows] = [rowsOf(before), rowsOf(after)];
  const [oldSteps, steps] = [stepsByLine(before), stepsByLine(after)];
  const texts = (some: Row[]): string[] => some.map(({ text }) => text);
  const edits = diffArrays(texts(oldRows), texts(rows), { maxEditLength: MOST_EDITS }) ?? [
    { added: true, removed: false, count: rows.length },
  ];

  const changed: { line: number; step?: Step }[] = [];
  let [oldAt, at] = [0, 0];
  for (const [index, { added, removed, count }] of edits.entries()) {
    if (added) {
      const written = rows.slice(at, at + count);
      const telling = written.filter(({ text }) => !ONLY_PUNCTUATION.test(text));
      for (const { line } of telling.length > 0 ? telling : written) {
        changed.push({ line, step: steps.get(line) });
      }
    } else if (removed && !edits[index + 1]?.added) {
      const [gone, previous, next] = [oldRows[oldAt], rows[at - 1], rows[at]];
      const isSibling = next && indentOf(next.text) === indentOf(gone?.text ?? "");
      const beside = isSibling ? next : (previous ?? next);
      const old = oldSteps.get(gone?.line ?? 0);
      // What follows a function that is gone whole says nothing about it.
      const isWhole = old?.holds[0] === gone?.line && old?.runs[0] !== gone?.line;
      const step = old?.isCalled && !isWhole ? steps.get(beside?.line ?? 0) : undefined;
      if (beside) changed.push({ line: beside.line, step });
    }
    if (!added) oldAt += count;
    if (!removed) at += count;
  }
  return changed;
}

function stepsByLine({ steps }: Steps): Map<number, Step> {
  const size = ({ holds: [first, last] }: Step): number => last - first;
  const byLine = new Map<number, Step>();
  for (const step of steps.toSorted((one, other) => size(other) - size(one))) {
    for (let line = step.holds[0]; line <= step.holds[1]; line++) byLine.set(line, step);
  }
  return byLine;
}

function loading({ code, steps }: Steps): Step {
  const insertAt = steps.findLast((step) => !step.isCalled && step.insertAt)?.insertAt;
  return { holds: [1, code.length], runs: [1, code.length], isCalled: false, insertAt };
}

/** A constant is set whenever its file loads, so it counts as reached only where it is read. */
function usersOf(step: Step, file: Steps): Step[] {
  const name = !step.isCalled && ASSIGNED_NAME.exec(file.code[step.holds[0] - 1] ?? "")?.[1];
  if (!name) return [step];
  const mention = new RegExp(`(?<![\\w$])${name.replaceAll("$", "\\$")}(?![\\w$])`);
  const steps = stepsByLine(file);
  const users = rowsOf(file).flatMap(
    ({ line, text }) => (mention.test(text) && steps.get(line)) || [],
  );
  const called = [...new Set(users)].filter(({ isCalled }) => isCalled);
  return called.length > 0 ? called : [step];
}
