import { realpathSync } from "node:fs";
import { basename, dirname, relative, sep } from "node:path";
import type { Candidate, CaseRequest } from "../core/api/cases.ts";
import { listed } from "../core/case/wording.ts";
import type { Files } from "../core/record/files.ts";
import { Refusal } from "../core/refusal.ts";
import { isDiff } from "../core/replies/edits.ts";
import { isSecretPath } from "../core/secrets.ts";
import { commitNamed, findCommit, forkOf, gitLine } from "./git.ts";
import { isFile, readText } from "./input.ts";
import type { LocalProject } from "./project.ts";
import { say } from "./screen.ts";
import { changeBetween, type Snapshot, snapshotAt, textIn, workingSnapshot } from "./snapshot.ts";

/** The code that a command brings to a case. */
export interface Exhibits extends Pick<CaseRequest, "files" | "candidates"> {
  /** To be uploaded as the case's project. */
  snapshot?: Snapshot;
  /** What the paths are relative to, where that is not the project's root. */
  root?: string;
}

export function isInside(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

function readNamed(path: string): string {
  if (!isSecretPath(basename(path))) return readText(path);
  throw new Refusal("secret_file", `${path} looks like a file of secrets, so it is not sent.`);
}

/** Named from the project's root or, where one lies outside it, from the folder that holds them all. */
export function namedFiles(project: LocalProject, paths: string[]): Exhibits & { files: Files } {
  const read = paths.map((path) => ({ text: readNamed(path), path: realpathSync(path) }));
  const holdsAll = (folder: string): boolean => read.every(({ path }) => isInside(folder, path));
  let root = holdsAll(project.root) ? project.root : dirname(read[0]?.path ?? "");
  while (!holdsAll(root)) root = dirname(root);
  return {
    root,
    files: Object.fromEntries(read.map(({ path, text }) => [relative(root, path), text])),
  };
}

function changedFiles(label: string, before: Snapshot, after: Snapshot): Files {
  const { files, unsent } = changeBetween(before, after);
  if (unsent.length > 0) {
    const named = listed(unsent.length > 5 ? [...unsent.slice(0, 4), "more"] : unsent);
    say(`${label}: deletions and binary files are not judged (${named}).`, "yellow");
  }
  return files;
}

/** Undefined when nothing has changed. */
export async function changeToReview(
  project: LocalProject,
  { base, staged }: { base?: string; staged?: boolean } = {},
): Promise<Exhibits | undefined> {
  const { root } = project;
  const head = commitNamed(root, "HEAD");
  const snapshot = await snapshotAt(
    project,
    base ? forkOf(root, [head, commitNamed(root, base)]) : head,
  );
  const index = staged ? gitLine(root, "write-tree") : undefined;
  if (staged && !index)
    throw new Refusal("unmerged", "The index has conflicts. Resolve them first.");
  const changed = await (index ? snapshotAt(project, index) : workingSnapshot(project));
  const label = "Your change";
  const files = changedFiles(label, snapshot, changed);
  return Object.keys(files).length > 0 ? { snapshot, candidates: [{ label, files }] } : undefined;
}

function fileCandidate(label: string): Candidate {
  const code = readNamed(label);
  const isPatch = /\.(patch|diff)$/i.test(label) || isDiff({ language: "", code });
  return isPatch ? { label, patch: code } : { label, code };
}

/** Each name is a file of code, a patch or a branch. Branches are judged from where they forked. */
export async function rivalsToJudge(
  project: LocalProject,
  names: string[],
  { base, inProject }: { base?: string; inProject: boolean },
): Promise<Exhibits> {
  const { root } = project;
  const branches = names.filter((name) => !isFile(name));
  const commits = branches.map((name) => {
    const commit = findCommit(root, name);
    if (commit) return commit;
    throw new Refusal(
      "no_rival",
      `"${name}" is not a file, a branch or a commit. Give the task with --task.`,
    );
  });
  if (commits.length === 0) {
    const candidates = names.map(fileCandidate);
    if (base) return { candidates, snapshot: await snapshotAt(project, commitNamed(root, base)) };
    const needsProject = inProject || candidates.some(({ patch }) => patch !== undefined);
    return { candidates, snapshot: needsProject ? await workingSnapshot(project) : undefined };
  }

  const from = base ?? (commits.length === 1 ? "HEAD" : undefined);
  const fork = forkOf(root, from ? [...commits, commitNamed(root, from)] : commits);
  const snapshot = await snapshotAt(project, fork);
  const changes = new Map<string, Files>();
  for (const [index, name] of branches.entries()) {
    changes.set(
      name,
      changedFiles(name, snapshot, await snapshotAt(project, commits[index] ?? "")),
    );
  }
  const touched = [...changes.values()].flatMap((files) => Object.keys(files));
  if (touched.length === 0) {
    const cause = `Nothing has changed on ${listed(branches)} since ${fork.slice(0, 7)}.`;
    throw new Refusal("no_change", `${cause} Name the branch that it grew from with --base.`);
  }
  // A candidate needs code, so a branch that changes nothing enters its rivals' files as they were.
  const asTheyWere = Object.fromEntries(
    touched.map((path) => [path, textIn(snapshot, path) ?? "\n"]),
  );
  const candidates = names.map((label) => {
    const files = changes.get(label);
    if (!files) return fileCandidate(label);
    return { label, files: Object.keys(files).length > 0 ? files : asTheyWere };
  });
  return { snapshot, candidates };
}
