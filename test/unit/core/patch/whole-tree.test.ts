import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import * as fc from "fast-check";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { applyVerdict } from "../../../../src/cli/apply.ts";
import { changeSince } from "../../../../src/cli/git-change.ts";
import {
  changeFromFiles,
  changeFromPatch,
} from "../../../../src/core/read/message/given-change.ts";
import { decodeFile, storedText } from "../../../../src/core/patch/file-format.ts";
import { makePatch } from "../../../../src/core/patch/make-patch.ts";
import { TreeDraft } from "../../../../src/core/patch/tree-draft.ts";
import type { Verdict } from "../../../../src/core/record/verdict.ts";
import { zipOf } from "../../../../src/projects/delivery.ts";
import { folderWith } from "../../../support/command.ts";

type Tree = Record<string, { hex: string; executable: boolean }>;

const FORMS = [
  (text: string) => Buffer.from(text),
  (text: string) => Buffer.from(text.replaceAll("\n", "\r\n")),
  (text: string) => Buffer.from(`\uFEFF${text.replace("\n", "\r\n")}`),
  (text: string) => Buffer.from(text.trimEnd()),
  (text: string) => Buffer.from(text, "latin1"),
  (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  (text: string) => Buffer.from(`\0\0${text.repeat(20)}`),
  () => Buffer.alloc(0),
];
const LINES = ["one", "café", "-- a.py", "++ b.py", "", "@@ x", "five", "six", "seven", "eight"];

/** Few texts and few names, so that files are often renamed, or give way to a folder. */
const file = fc
  .record({
    form: fc.constantFrom(...FORMS),
    dropped: fc.nat(LINES.length),
    executable: fc.boolean(),
  })
  .map(({ form, dropped, executable }) => {
    const text = `${LINES.toSpliced(dropped, 1).join("\n")}\n`;
    return { hex: form(text).toString("hex"), executable };
  });
const tree = fc
  .dictionary(
    fc.constantFrom("a", "a/b", "a/c/d.py", "my file.py", 'größe/"名"', ".gitkeep"),
    file,
    {
      noNullPrototype: true,
    },
  )
  .map((files): Tree => {
    const isFolder = (path: string): boolean =>
      Object.keys(files).some((other) => other.startsWith(`${path}/`));
    return Object.fromEntries(Object.entries(files).filter(([path]) => !isFolder(path)));
  });

function lay(root: string, files: Tree): void {
  for (const name of fs.readdirSync(root).filter((each) => each !== ".git")) {
    fs.rmSync(join(root, name), { recursive: true });
  }
  for (const [path, { hex, executable }] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true });
    fs.writeFileSync(join(root, path), Buffer.from(hex, "hex"), {
      mode: executable ? 0o755 : 0o644,
    });
  }
}

function read(root: string): Tree {
  const paths = fs.readdirSync(root, { recursive: true, encoding: "utf8" });
  const files = paths.flatMap((path) => {
    const stat = fs.statSync(join(root, path));
    if (!stat.isFile()) return [];
    const hex = fs.readFileSync(join(root, path), "hex");
    return [[path, { hex, executable: (stat.mode & 0o100) !== 0 }] as const];
  });
  return Object.fromEntries(files);
}

function git(cwd: string, args: string[], input?: string): Buffer {
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
  return execFileSync("git", args, { cwd, env, input, stdio: "pipe" });
}

test("a change from git, as files or as a patch, is delivered as the very same tree", async () => {
  const [repository, elsewhere] = [folderWith({}), folderWith({})];
  git(repository, ["init"]);
  const stage = (files: Tree): string => {
    lay(repository, files);
    git(repository, ["add", "--all"]);
    return git(repository, ["write-tree"]).toString().trim();
  };

  const property = fc.asyncProperty(tree, tree, async (before, after) => {
    const [from, to] = [stage(before), stage(after)];
    fc.pre(from !== to);
    const stored = new TreeDraft({ files: {}, formats: {} });
    const contents = new Map<string, Uint8Array>();
    for (const [path, { hex, executable }] of Object.entries(before)) {
      stored.write(path, Buffer.from(hex, "hex"), executable);
      contents.set(path, Buffer.from(hex, "hex"));
    }
    const entry = { shape: "function", name: null, stub: null } as const;
    const target = { ...stored.tree, contents, entry, language: "python", mainFile: "" };

    const project = { root: repository, config: {}, isMarked: true };
    const change = changeFromFiles(await changeSince(project, from, "disk"), target);
    const gits = decodeFile(git(repository, ["diff", "--binary", "-M", "-C", from, to]));
    if (!gits) throw new Error("Git's patch was taken for binary.");
    const { encoding } = gits.format;
    const patch = makePatch(stored.tree, change);
    for (const [text, own] of [
      [storedText(gits.text, gits.format), encoding],
      [patch, "utf-8"],
    ] as const) {
      expect(makePatch(stored.tree, changeFromPatch(text, { encoding: own }, target))).toBe(patch);
    }

    lay(elsewhere, before);
    git(elsewhere, ["apply"], patch);
    expect(read(elsewhere)).toEqual(after);

    lay(elsewhere, before);
    applyVerdict(elsewhere, stored.tree, { ...change, patch } as Verdict);
    expect(read(elsewhere)).toEqual(after);

    const { "FILES-TO-DELETE.txt": deletions = [], ...zipped } = unzipSync(
      zipOf(change, stored.tree),
    );
    const unzipped = new Map(Object.entries(before).map(([path, { hex }]) => [path, hex]));
    for (const path of Buffer.from(deletions).toString().split("\n")) unzipped.delete(path);
    for (const [path, bytes] of Object.entries(zipped))
      unzipped.set(path, Buffer.from(bytes).toString("hex"));
    expect(unzipped).toEqual(new Map(Object.entries(after).map(([path, { hex }]) => [path, hex])));
  });
  await fc.assert(property, { seed: 6, numRuns: 40 });
}, 120_000);
