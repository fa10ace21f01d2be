import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Commit, WorkingCopy } from "./working-copy.ts";

const MOST_SOURCE_LINES = 80;
const TEST =
  /(^|\/)(tests?|specs?|__tests__|testdata)\/|(^|\/)(test[^/]*|conftest\.py)$|[._-](test|spec)\.\w+$/;
/** Code that is no part of what the tests exercise. */
const ASIDE =
  /^(docs?|_?examples?|bench(marks?)?|scripts|\.\w+)\/|^setup\.py$|\.(d|test-d|config)\.\w+$/;

const FIX = /\b(fix|bug|issue|regress|correct|handl|crash|wrong|avoid|prevent)/i;
const TIDYING = /\b(refactor|clean ?up|simplif|style|lint|reformat|tidy|clippy|renam|unused)/i;

export const HALVES = ["tuning", "held-out"] as const;

export interface Repository {
  name: string;
  path: string;
  half: (typeof HALVES)[number];
}

/** Whole repositories are held out, since a mend for one commit tends to help its neighbours. */
export function repositoriesIn(folder: string): Repository[] {
  return readdirSync(folder)
    .filter((name) => existsSync(join(folder, name, ".git")))
    .toSorted()
    .map((name, index) => ({
      name,
      path: join(folder, name),
      half: index % 2 === 0 ? "tuning" : "held-out",
    }));
}

/** Commits of a little code, newest first: fixes that change a test, and tidying that changes none. */
export function* candidatesIn(copy: WorkingCopy): Generator<Commit> {
  const format = "--format=%x00%H %P %s";
  const log = copy.git(
    "log",
    "--no-merges",
    "--min-parents=1",
    "--numstat",
    "--no-renames",
    format,
    copy.head,
  );
  for (const entry of log.split("\0").slice(1)) {
    const [header = "", ...rows] = entry.split("\n").filter(Boolean);
    const [id = "", parent = "", ...words] = header.split(" ");
    const files = rows.map((row) => {
      const [added, removed, path = ""] = row.split("\t");
      return { path, lines: Number(added) + Number(removed) };
    });
    const tests = files.map(({ path }) => path).filter((path) => TEST.test(path));
    const sources = files.filter(
      ({ path }) => copy.ecosystem.source.test(path) && !TEST.test(path) && !ASIDE.test(path),
    );
    const lines = sources.reduce((sum, file) => sum + file.lines, 0);
    if (!(lines > 0 && lines <= MOST_SOURCE_LINES)) continue;
    const subject = words.join(" ");
    const commit = { id, parent, subject, sources: sources.map(({ path }) => path), tests };
    const holdsTests = sources.some(({ path }) => copy.changesInnerTests(commit, path));
    if (tests.length > 0 || holdsTests) {
      if (FIX.test(subject)) yield { ...commit, sort: "fix" };
    } else if (TIDYING.test(subject) && !FIX.test(subject)) yield { ...commit, sort: "tidying" };
  }
}
