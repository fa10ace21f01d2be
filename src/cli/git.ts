import { spawnSync } from "node:child_process";
import { Refusal } from "../core/refusal.ts";

/** Undefined where git fails, or is not installed. */
export function git(folder: string, args: string[], input?: string): Buffer | undefined {
  const { status, stdout } = spawnSync("git", args, { cwd: folder, input, maxBuffer: Infinity });
  return status === 0 ? stdout : undefined;
}

export function gitLine(folder: string, ...args: string[]): string | undefined {
  return git(folder, args)?.toString().trim();
}

export function gitList(folder: string, command: string, ...args: string[]): string[] {
  return (
    git(folder, [command, "-z", ...args])
      ?.toString()
      .split("\0")
      .slice(0, -1) ?? []
  );
}

export function findCommit(folder: string, name: string): string | undefined {
  return gitLine(folder, "rev-parse", "--verify", "--end-of-options", `${name}^{commit}`);
}

export function commitNamed(folder: string, name: string): string {
  const commit = findCommit(folder, name);
  if (commit) return commit;
  const { status, stderr } = spawnSync("git", ["rev-parse"], { cwd: folder, encoding: "utf8" });
  if (status !== 0) {
    const cause = status === null ? "Git is not installed." : stderr.trim();
    throw new Refusal("no_repository", `This needs a git repository. ${cause}`);
  }
  const remedy = name === "HEAD" ? "Make a first commit." : "Fetch it, or correct its name.";
  throw new Refusal("no_commit", `Git knows no branch or commit "${name}". ${remedy}`);
}

/** The newest commit that all of these grew from. */
export function forkOf(folder: string, commits: string[]): string {
  const fork = gitLine(folder, "merge-base", "--octopus", ...commits);
  if (fork) return fork;
  const remedy = "If this clone is shallow, run `git fetch --unshallow`.";
  throw new Refusal("no_fork", `These branches share no commit. ${remedy}`);
}

/** The contents of objects, in order, from one run of git. */
export function readBlobs(folder: string, ids: string[]): Buffer[] {
  const output = git(folder, ["cat-file", "--batch"], ids.map((id) => `${id}\n`).join(""));
  let offset = 0;
  return ids.map((id) => {
    const start = (output?.indexOf("\n", offset) ?? 0) + 1;
    const size = Number(output?.toString("ascii", offset, start).split(" ")[2]);
    if (!output || Number.isNaN(size)) {
      throw new Refusal("no_object", `Git cannot read the object ${id}. Run \`git fetch\`.`);
    }
    offset = start + size + 1;
    return output.subarray(start, start + size);
  });
}
