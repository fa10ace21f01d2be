import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, it, onTestFinished } from "vitest";
import { gitignore } from "../../../src/core/upload/gitignore.ts";

const FOLDERS = ["", "app/", "app/build/", "app/[id]/", "app/[id]/build/", "build/", "#x/", "Lib/"];
const PATHS = FOLDERS.flatMap((folder) => ["a.log", "b.py"].map((name) => folder + name));
const PATTERNS = ["*.log", "/a.log", "build", "build/", "/build/", "build/*", "**/b.py", "app/**"];
const line = fc.oneof(
  fc.constantFrom(...PATTERNS, "lib/", "*/", "*", "# b.py", "", "b.py  ", "build/b.py"),
  fc.constantFrom(...PATTERNS, "*/").map((pattern) => `!${pattern}`),
);
const rules = fc.array(line, { maxLength: 3 }).map((lines) => lines.join("\n"));

it("ignores what git ignores, with a .gitignore in any folder", async () => {
  const root = mkdtempSync(join(tmpdir(), "code-jury-test-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const git = (...args: string[]): string => execFileSync("git", args, { cwd: root }).toString();
  git("init", "--quiet");
  for (const folder of FOLDERS) mkdirSync(join(root, folder), { recursive: true });
  for (const path of PATHS) writeFileSync(join(root, path), "");

  const agrees = fc.property(fc.tuple(...FOLDERS.map(() => rules)), (texts) => {
    const files = new Map(FOLDERS.map((folder, index) => [folder, texts[index] ?? ""]));
    for (const [folder, text] of files) writeFileSync(join(root, folder, ".gitignore"), text);
    const kept = git("ls-files", "--others", "--exclude-per-directory=.gitignore").split("\n");
    expect(PATHS.filter(gitignore(files))).toEqual(PATHS.filter((path) => !kept.includes(path)));
  });
  await fc.assert(agrees, { seed: 7, numRuns: 100 });
});
