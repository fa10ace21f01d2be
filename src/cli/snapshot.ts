import { existsSync, lstatSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { packTar } from "modern-tar";
import type { Api } from "../client/api.ts";
import { decodeFile } from "../core/patch/file-format.ts";
import { type Files, Project } from "../core/record/files.ts";
import { Refusal } from "../core/refusal.ts";
import { gitignore } from "../projects/gitignore.ts";
import { select } from "../projects/selection.ts";
import { gitList, readBlobs } from "./git.ts";
import type { LocalProject } from "./project.ts";

/** The files of a project that may be sent, by path. */
export type Snapshot = Map<string, { bytes: Uint8Array; executable: boolean }>;

interface Listed {
  path: string;
  bytes: number;
  mode: number;
}

const NEVER_WALKED = /^(\.git|node_modules|__pycache__)$/;

/** The server's own rules, applied here so that secrets and ignored files never leave this computer. */
async function sendable<Item extends Listed>(
  items: Item[],
  project: LocalProject,
): Promise<Item[]> {
  const isIgnored = gitignore(new Map([["", project.config.ignore?.join("\n") ?? ""]]));
  // The server would apply a .gitignore to files that were committed in spite of it.
  const wanted = items.filter(({ path }) => !isIgnored(path) && basename(path) !== ".gitignore");
  const { kept } = await select({
    origin: "git",
    async *entries() {
      const read = (): Promise<Uint8Array> => Promise.resolve(new Uint8Array());
      for (const item of wanted) yield { ...item, kind: "file", executable: false, read };
    },
  });
  return wanted.filter((_, index) => kept.has(index));
}

/** What git would list, in a folder that has no repository. */
function walk(root: string): string[] {
  if (root === homedir() || root === dirname(root)) {
    throw new Refusal("not_a_project", `${root} is not a project. Run this in a project's folder.`);
  }
  const rules = new Map<string, string>();
  const isIgnored = gitignore(rules);
  const inFolder = (folder: string): string[] => {
    const own = join(root, folder, ".gitignore");
    if (existsSync(own)) rules.set(folder, decodeFile(readFileSync(own))?.text ?? "");
    return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
      const path = folder + entry.name + (entry.isDirectory() ? "/" : "");
      if (NEVER_WALKED.test(entry.name) || isIgnored(path)) return [];
      return entry.isDirectory() ? inFolder(path) : [path];
    });
  };
  return inFolder("");
}

/** As the files are on disk, new ones included. Links are not followed. */
export async function workingSnapshot(project: LocalProject): Promise<Snapshot> {
  const { root } = project;
  const known = gitList(root, "ls-files", "--cached", "--others", "--exclude-standard");
  const listed = (known.length > 0 ? [...new Set(known)] : walk(root)).flatMap((path) => {
    const stat = lstatSync(join(root, path), { throwIfNoEntry: false });
    return stat?.isFile() ? [{ path, bytes: stat.size, mode: stat.mode }] : [];
  });
  return new Map(
    (await sendable(listed, project)).map(({ path, mode }) => [
      path,
      { bytes: readFileSync(join(root, path)), executable: Boolean(mode & 0o100) },
    ]),
  );
}

/** Read from git's objects, so the checkout is left alone. `git archive` would drop export-ignored tests. */
export async function snapshotAt(project: LocalProject, tree: string): Promise<Snapshot> {
  const listed = gitList(project.root, "ls-tree", "-r", "--long", tree).flatMap((line) => {
    const [, mode, id, bytes, path] = /^(100\d+) blob (\w+) +(\d+)\t(.+)/s.exec(line) ?? [];
    return id && path ? [{ path, id, bytes: Number(bytes), mode: Number(`0o${mode}`) }] : [];
  });
  const kept = await sendable(listed, project);
  const blobs = readBlobs(
    project.root,
    kept.map(({ id }) => id),
  );
  return new Map(
    kept.map(({ path, mode }, index) => [
      path,
      { bytes: blobs[index] ?? new Uint8Array(), executable: Boolean(mode & 0o100) },
    ]),
  );
}

export function textIn(snapshot: Snapshot, path: string): string | undefined {
  const file = snapshot.get(path);
  return file && decodeFile(file.bytes)?.text;
}

/** A proposal can only write text, so `unsent` lists the changes that it cannot hold. */
export function changeBetween(
  before: Snapshot,
  after: Snapshot,
): { files: Files; unsent: string[] } {
  const files: Files = {};
  const unsent = [...before.keys()].filter((path) => !after.has(path));
  for (const [path, { bytes }] of after) {
    const old = before.get(path);
    if (old && Buffer.compare(old.bytes, bytes) === 0) continue;
    const text = textIn(after, path);
    if (text === undefined) unsent.push(path);
    else if (text !== textIn(before, path)) files[path] = text;
  }
  return { files, unsent };
}

export async function upload(api: Api, project: LocalProject, snapshot: Snapshot): Promise<string> {
  if (snapshot.size === 0) {
    throw new Refusal(
      "empty_project",
      `${project.root} has no files. Run this in a project's folder.`,
    );
  }
  // With a file at the top, a lone folder is not taken for the archive's wrapper.
  const top = { bytes: new Uint8Array(), executable: false };
  const entries = [...new Map(snapshot).set(".gitignore", top)].map(([name, file]) => ({
    header: { name, size: file.bytes.length, mode: file.executable ? 0o755 : 0o644 },
    body: file.bytes,
  }));
  const path = `/api/projects?name=${encodeURIComponent(basename(project.root))}`;
  return (await api.post(path, Project, new Blob([await packTar(entries)]))).id;
}
