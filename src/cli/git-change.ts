import { toBase64 } from "@exodus/bytes/base64.js";
import type { Candidate } from "../core/api/cases.ts";
import { PROJECT_LIMITS } from "../core/api/projects.ts";
import { blobId } from "../core/patch/binary-patch.ts";
import { changedPaths } from "../core/patch/change.ts";
import type { LeftOut } from "../core/record/files.ts";
import { Refusal } from "../core/refusal.ts";
import { isLitter } from "../core/upload/selection.ts";
import { git, gitLine, gitList, readBlobs } from "./git.ts";
import type { LocalProject } from "./project.ts";
import { isRepository, type Listed, MODES, onDisk, sortOut } from "./snapshot.ts";

type TreeSource = "disk" | "index" | { commit: string };

/** A path as it was and as it is. It is missing from one side if it is new or deleted. */
interface Difference {
  path: string;
  before?: Listed & { id: string };
  after?: Listed;
}

const NO_MODE = "000000";

/** All that differs from a commit, as a candidate. What no case can carry is named in `leftOut`. */
export async function changeSince(
  project: LocalProject,
  commit: string,
  source: TreeSource,
): Promise<Candidate> {
  const differences = differencesFrom(project.root, commit, source);
  const sides = [];
  for (const side of ["before", "after"] as const) {
    const files = differences.flatMap((difference) => difference[side] ?? []);
    sides.push(await sortOut(files, project));
  }
  const kept = new Set(sides.flatMap((side) => side.kept));
  const reasons = new Map(
    sides.flatMap((side) => side.leftOut).map((each) => [each.path, each.reason]),
  );
  const generated = [...reasons.keys()].filter((path) => path.endsWith("/"));

  function whyLeftOut({ path, before, after }: Difference): LeftOut["reason"] | undefined {
    const files = [before, after].filter((file) => file !== undefined);
    if (files.some(({ mode }) => mode === MODES.submodule)) return "submodule";
    if (files.some(({ mode }) => mode === MODES.link)) return "link";
    if (files.some((file) => !kept.has(file))) return reasons.get(path) ?? "ignored";
    return (after?.size ?? 0) > PROJECT_LIMITS.changedFileBytes ? "large" : undefined;
  }

  const bytes: Record<string, string> = {};
  const executable: Record<string, boolean> = {};
  const removed: string[] = [];
  const leftOut: LeftOut[] = [];
  for (const difference of differences) {
    const { path, before, after } = difference;
    const reason = whyLeftOut(difference);
    // A virtual environment that git was not told to ignore is no part of the change.
    if (!before && source === "disk" && generated.some((folder) => path.startsWith(folder)))
      continue;
    if (reason) leftOut.push({ path, reason });
    else if (!after) removed.push(path);
    else {
      const content = after.read();
      const changesMode = after.mode !== (before?.mode ?? MODES.file);
      if (changesMode) executable[path] = after.mode === MODES.executable;
      if (changesMode || blobId(content) !== before?.id) bytes[path] = toBase64(content);
    }
  }
  return { bytes, executable, removed, leftOut };
}

export function isEmpty({ leftOut = [], ...change }: Candidate): boolean {
  return leftOut.length === 0 && changedPaths({ files: {}, ...change }).length === 0;
}

/** Git says what differs, since it knows which line ends and modes on this disk are only its own doing. */
function differencesFrom(root: string, commit: string, source: TreeSource): Difference[] {
  const sides = typeof source === "object" ? [commit, source.commit] : [commit];
  const options = [
    "--raw",
    "--no-abbrev",
    "--no-renames",
    "--relative",
    "--ignore-submodules=none",
  ];
  const output = git(root, [
    "diff",
    "-z",
    ...options,
    ...(source === "index" ? ["--cached"] : []),
    ...sides,
    "--",
  ]);
  if (!output) {
    throw new Refusal("no_diff", "Git could not compare the files. Run `git status` to see why.");
  }
  const rows = Array.from(
    output.toString().matchAll(/:(\d+) (\d+) (\w+) (\w+) (\w+)\0([^\0]+)\0/g),
    ([, oldMode = "", mode = "", oldId = "", id = "", status, path = ""]) => {
      if (status === "U" && source === "index") {
        throw new Refusal("unmerged", "The index has conflicts. Resolve them first.");
      }
      return { path, oldMode, mode, oldId, id };
    },
  );
  const inGit = gitFiles(
    root,
    rows.flatMap(({ oldId, id }) => [oldId, id]),
  );
  const differences = new Map<string, Difference>();
  for (const { path, oldMode, mode, oldId, id } of rows) {
    const isOnDisk = source === "disk" && mode !== MODES.submodule;
    const after = isOnDisk ? asCommitted(root, path, mode) : inGit(path, mode, id);
    differences.set(path, { path, before: inGit(path, oldMode, oldId), after });
  }
  const untracked =
    source === "disk" ? gitList(root, "ls-files", "--others", "--exclude-standard") : [];
  for (const listed of untracked.filter((path) => !isLitter(path))) {
    const path = listed.replace(/\/$/, "");
    const after = isRepository(root, path)
      ? inGit(path, MODES.submodule, "")
      : asCommitted(root, path);
    if (after) differences.set(path, { ...differences.get(path), path, after });
  }
  return [...differences.values()];
}

/** Learns the sizes of these objects from one run of git, and reads none until it is wanted. */
function gitFiles(
  root: string,
  ids: string[],
): (path: string, mode: string, id: string) => Difference["before"] {
  const answers = git(root, ["cat-file", "--batch-check"], ids.map((id) => `${id}\n`).join(""));
  const blobs = answers?.toString().matchAll(/^(\w+) blob (\d+)$/gm) ?? [];
  const sizes = new Map(Array.from(blobs, ([, id, size]) => [id, Number(size)]));
  return (path, mode, id) => {
    const read = (): Uint8Array => readBlobs(root, [id])[0] ?? new Uint8Array();
    return mode === NO_MODE ? undefined : { path, mode, id, size: sizes.get(id) ?? 0, read };
  };
}

/** A file on disk, without the carriage returns that git would take off when it is committed. */
function asCommitted(root: string, path: string, mode = NO_MODE): Listed | undefined {
  const file = onDisk(root, path);
  if (!file || file.mode === MODES.link) return file;
  const read = (): Uint8Array => {
    const bytes = Buffer.from(file.read());
    if (!bytes.includes("\r\n")) return bytes;
    const plain = Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
    return gitLine(root, "hash-object", "--", path) === blobId(plain) ? plain : bytes;
  };
  return { ...file, mode: mode === NO_MODE ? file.mode : mode, read };
}
