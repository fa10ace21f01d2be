import type { CaseRequest } from "../../api/cases.ts";
import { canEncode, decodeText, Unwritable } from "../../patch/file-format.ts";
import { fileAt, isSafePath } from "../../patch/paths.ts";
import type { FileFormat, Files, LeftOut } from "../../record/files.ts";
import { Refusal } from "../../refusal.ts";
import { isSecretPath } from "../../secrets/secret-files.ts";

const LIMITS = { message: 200_000, total: 1_000_000, files: 200, tests: 300, candidates: 12 };
/** A change to a project may hold a lock file, or touch many files. */
const PROJECT_CHANGE = { total: 4_000_000, files: 2000 };

const count = new Intl.NumberFormat("en");

/** Refuses a request that is too large, before anything reads it. */
export function checkSize(request: CaseRequest, inProject = false): void {
  const { task, files = {}, tests = [], candidates = [] } = request;
  const most = inProject ? PROJECT_CHANGE : LIMITS;
  const fileSets = [files, ...candidates.map((each) => ({ ...each.files, ...each.bytes }))];
  const texts = [
    task,
    ...tests,
    ...fileSets.flatMap((set) => Object.entries(set).flat()),
    ...candidates.flatMap(({ label = "", code = "", patch = "" }) => [label, code, patch]),
  ];
  const total = texts.reduce((sum, text) => sum + text.length, 0);
  const asProject = "Upload the code as a project.";
  limit(task.length, LIMITS.message, "characters in the message", `Shorten it. ${asProject}`);
  const remedy = inProject ? "Judge the change in parts." : asProject;
  limit(total, most.total, "characters in all", remedy);
  for (const set of fileSets) limit(Object.keys(set).length, most.files, "files", remedy);
  limit(tests.length, LIMITS.tests, "tests", "Put several assertions in one test.");
  checkCandidateCount(candidates.length);
  if (task.includes("\0")) {
    const message =
      "The message contains NUL characters, as binary or UTF-16 data does. Paste it as plain text.";
    throw new Refusal("not_text", message);
  }
}

export function checkCandidateCount(candidates: number): void {
  limit(candidates, LIMITS.candidates, "candidates", "Judge them in groups.");
}

function limit(size: number, most: number, what: string, remedy: string): void {
  if (size <= most) return;
  const message = `There are ${count.format(size)} ${what}, and the limit is ${count.format(most)}. ${remedy}`;
  throw new Refusal("too_large", message, 413);
}

/** The path as the workspace names it. */
export function workspacePath(given: string): string {
  const parts = given.split(/[\\/]/).filter((part) => part !== "" && part !== ".");
  const shown = JSON.stringify(given.slice(0, 100));
  if (/^(?:[\\/~]|[a-z]:)/i.test(given) || parts.includes("..")) {
    const message = `The path ${shown} leaves the workspace. Give it relative to the project's root, without "..".`;
    throw new Refusal("bad_path", message);
  }
  const path = parts.join("/");
  if (!isSafePath(path) || path.length > 250) {
    throw new Refusal(
      "bad_path",
      `${shown} cannot be a file's path. Give one such as "src/main.py".`,
    );
  }
  return path;
}

export interface GivenFiles {
  files: Files;
  formats: Record<string, FileFormat>;
  leftOut: LeftOut[];
}

/** Decodes a request's files, and leaves out those that hold secrets. */
export function readFiles(
  given: Files,
  known: Record<string, Partial<FileFormat>> = {},
): GivenFiles {
  const result: GivenFiles = { files: {}, formats: {}, leftOut: [] };
  for (const [name, stored] of Object.entries(given)) {
    const path = workspacePath(name);
    if (isSecretPath(path)) {
      result.leftOut.push({ path, reason: "secret" });
      continue;
    }
    const clash = Object.keys(result.files).find(
      (other) => other === path || other.startsWith(`${path}/`) || path.startsWith(`${other}/`),
    );
    if (clash !== undefined) {
      throw new Refusal(
        "bad_path",
        `The paths "${clash}" and "${name}" name the same place. Rename one.`,
      );
    }
    const { text, format } = decodeText(stored);
    result.files[path] = text;
    const own = { ...format, ...fileAt(known, name) };
    if (!canEncode(stored, own.encoding)) throw new Unwritable(path, stored, own.encoding);
    result.formats[path] = own;
  }
  return result;
}
