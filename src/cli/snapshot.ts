import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, posix } from "node:path";
import { gzipSync } from "node:zlib";
import { packTar, type TarEntry } from "modern-tar";
import type { Api } from "../client/api.ts";
import { decodeFile } from "../core/patch/file-format.ts";
import { type LeftOut, Project } from "../core/record/files.ts";
import { Refusal } from "../core/refusal.ts";
import { gitignore } from "../core/upload/gitignore.ts";
import { select } from "../core/upload/selection.ts";
import { gitList, readBlobs } from "./git.ts";
import type { LocalProject } from "./project.ts";

/** The files of a project that may be sent, by path. A link's bytes are its target. */
export type Snapshot = Map<string, { bytes: Uint8Array; mode: string }>;

/** A file or a link, on disk or in git. */
export interface Listed {
  path: string;
  size: number;
  /** As git writes it. */
  mode: string;
  read(): Uint8Array;
}

export const MODES = { file: "100644", executable: "100755", link: "120000", submodule: "160000" };
const NEVER_WALKED = /^(\.git|node_modules|__pycache__)$/;

/** The server's own rules, applied here so that secrets and ignored files never leave this computer. */
export async function sortOut(
  items: Listed[],
  project: LocalProject,
): Promise<{ kept: Listed[]; leftOut: LeftOut[] }> {
  const isIgnored = gitignore(new Map([["", project.config.ignore?.join("\n") ?? ""]]));
  const wanted = items.filter(({ path }) => !isIgnored(path));
  const { kept, links, leftOut } = await select({
    origin: "git",
    entries: () =>
      wanted.map((item) => ({
        path: item.path,
        kind: item.mode === MODES.link ? "symlink" : "file",
        bytes: item.size,
        executable: false,
        read: () => Promise.resolve(item.read()),
      })),
  });
  return { kept: wanted.filter(({ path }, index) => kept.has(index) || links.has(path)), leftOut };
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

/** Undefined for a folder, and where there is nothing. Links are not followed. */
export function onDisk(root: string, path: string): Listed | undefined {
  const place = join(root, path);
  // What git lists under a folder that has become a file or a link is gone.
  const stat = isRealFolder(root, dirname(path)) && lstatSync(place, { throwIfNoEntry: false });
  if (!stat) return undefined;
  if (stat.isSymbolicLink()) {
    return { path, size: stat.size, mode: MODES.link, read: () => readlinkSync(place, "buffer") };
  }
  const mode = stat.mode & 0o100 ? MODES.executable : MODES.file;
  return stat.isFile()
    ? { path, size: stat.size, mode, read: () => readFileSync(place) }
    : undefined;
}

function isRealFolder(root: string, path: string): boolean {
  if (path === ".") return true;
  if (!isRealFolder(root, dirname(path))) return false;
  return lstatSync(join(root, path), { throwIfNoEntry: false })?.isDirectory() === true;
}

export function isRepository(root: string, path: string): boolean {
  return isRealFolder(root, path) && existsSync(join(root, path, ".git"));
}

/** What git lists, with the files of each submodule that is checked out. */
function pathsOnDisk(root: string): string[] {
  const known = gitList(root, "ls-files", "--cached", "--others", "--exclude-standard");
  return [...new Set(known)].flatMap((path) =>
    isRepository(root, path)
      ? pathsOnDisk(join(root, path)).map((inner) => posix.join(path, inner))
      : path,
  );
}

/** As the files are on disk, new ones included. */
export async function workingSnapshot(project: LocalProject): Promise<Snapshot> {
  const { root } = project;
  const known = pathsOnDisk(root);
  const listed = (known.length > 0 ? known : walk(root)).flatMap(
    (path) => onDisk(root, path) ?? [],
  );
  const { kept } = await sortOut(listed, project);
  return new Map(kept.map((item) => [item.path, { bytes: item.read(), mode: item.mode }]));
}

type InGit = Listed & { folder: string; id: string };

function listedAt(folder: string, tree: string, prefix = ""): InGit[] {
  return gitList(folder, "ls-tree", "-r", "--long", tree).flatMap((line) => {
    const [, mode = "", id = "", size, path = ""] =
      /^(\d+) \w+ (\w+) +(\S+)\t(.+)/s.exec(line) ?? [];
    if (mode === MODES.submodule) {
      return isRepository(folder, path)
        ? listedAt(join(folder, path), id, `${prefix}${path}/`)
        : [];
    }
    const read = (): Uint8Array => readBlobs(folder, [id])[0] ?? new Uint8Array();
    return [{ path: prefix + path, size: Number(size), mode, read, folder, id }];
  });
}

/** Read from git's objects, so the checkout is left alone. `git archive` would drop export-ignored tests. */
export async function snapshotAt(project: LocalProject, tree: string): Promise<Snapshot> {
  const listed = listedAt(project.root, tree);
  const kept = new Set((await sortOut(listed, project)).kept);
  const byRepository = Map.groupBy(
    listed.filter((item) => kept.has(item)),
    ({ folder }) => folder,
  );
  const snapshot: Snapshot = new Map();
  for (const [folder, items] of byRepository) {
    const blobs = readBlobs(
      folder,
      items.map(({ id }) => id),
    );
    for (const [index, { path, mode }] of items.entries()) {
      snapshot.set(path, { bytes: blobs[index] ?? new Uint8Array(), mode });
    }
  }
  return snapshot;
}

export async function upload(api: Api, project: LocalProject, snapshot: Snapshot): Promise<string> {
  if (snapshot.size === 0) {
    throw new Refusal(
      "empty_project",
      `${project.root} has no files. Run this in a project's folder.`,
    );
  }
  const entries = [...snapshot].map(([name, { bytes, mode }]): TarEntry => {
    if (mode !== MODES.link) {
      const header = { name, size: bytes.length, mode: mode === MODES.executable ? 0o755 : 0o644 };
      return { header, body: bytes };
    }
    return { header: { name, size: 0, type: "symlink", linkname: Buffer.from(bytes).toString() } };
  });
  const path = `/api/projects?exact=true&name=${encodeURIComponent(basename(project.root))}`;
  return (await api.post(path, Project, new Blob([gzipSync(await packTar(entries), { level: 1 })])))
    .id;
}
