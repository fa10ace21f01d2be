import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { applyVerdict } from "../../../src/cli/apply.ts";
import { decodeFile } from "../../../src/core/patch/file-format.ts";
import { makePatch } from "../../../src/core/patch/make-patch.ts";
import type { Files } from "../../../src/core/record/files.ts";
import type { Verdict } from "../../../src/core/record/verdict.ts";
import { folderWith, writeFiles } from "../../support/command.ts";

const BEFORE = { "a.py": "a = 1\n", "b.py": "b = 1\n" };
const AFTER = { "a.py": "a = 2\n", "b.py": "b = 2\n", "new/c.py": "c = 2\n" };

function verdictOf(before: Files, files: Files, formats = {}): Verdict {
  return { files, patch: makePatch({ files: before, formats }, { files }) } as Verdict;
}

function contents(folder: string): Files {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const read = (path: string): string =>
    statSync(path).isFile() ? readFileSync(path, "utf8") : "folder";
  return Object.fromEntries(paths.map((path) => [path, read(join(folder, path))]));
}

it("writes every file, keeps modes, and does nothing the second time", () => {
  const root = folderWith(BEFORE);
  chmodSync(join(root, "a.py"), 0o750);
  expect(applyVerdict(root, { formats: {} }, verdictOf(BEFORE, AFTER))).toEqual(Object.keys(AFTER));
  expect(contents(root)).toEqual({ ...AFTER, new: "folder" });
  expect(statSync(join(root, "a.py")).mode & 0o777).toBe(0o750);
  expect(applyVerdict(root, { formats: {} }, verdictOf(BEFORE, AFTER))).toEqual([]);
});

it.for([
  ["CRLF and a BOM", (text: string) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`)],
  ["Latin-1", (text: string) => Buffer.from(text, "latin1")],
  ["UTF-16", (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le")],
] as const)("gives a file back in %s", ([, encode]) => {
  const [before, after] = ["# café\na = 1\n", "# café\na = 2\n"];
  const root = folderWith({ "a.py": encode(before) });
  const format = decodeFile(encode(before))?.format;
  const formats = format ? { "a.py": format } : ({} as never);
  applyVerdict(root, { formats }, verdictOf({ "a.py": before }, { "a.py": after }, formats));
  expect(readFileSync(join(root, "a.py"))).toEqual(encode(after));
});

it.for([
  ["an edited file", { "b.py": `b = 1\n${"\n".repeat(20)}# far from the change\n` }],
  ["a file where a new one would go", { "new/c.py": "mine\n" }],
  ["a file where a folder would go", { new: "mine\n" }],
] as const)("applies nothing over %s", ([, edits]) => {
  const root = folderWith(BEFORE);
  writeFiles(root, edits);
  const found = contents(root);
  expect(() => applyVerdict(root, { formats: {} }, verdictOf(BEFORE, AFTER))).toThrow(
    "Nothing was applied",
  );
  expect(contents(root)).toEqual(found);
});

it("undoes the files that it had moved in when a later one fails", () => {
  const root = folderWith(BEFORE);
  const files = { "a.py": "a = 2\n", both: "a file\n", "both/c.py": "in a folder\n" };
  const change = { files, removed: ["b.py"] };
  const verdict = {
    ...change,
    patch: makePatch({ files: BEFORE, formats: {} }, change),
  } as Verdict;
  expect(() => applyVerdict(root, { formats: {} }, verdict)).toThrow("Nothing was applied");
  expect(contents(root)).toEqual(BEFORE);
});

it.for(["../out.py", "/out.py", ".git/config", "link/out.py", "hooks/run"])(
  "refuses the path %s",
  (path) => {
    const outer = folderWith({ "project/.git/hooks/README": "", "other/README": "" });
    const root = join(outer, "project");
    symlinkSync("../other", join(root, "link"));
    symlinkSync(".git/hooks", join(root, "hooks"));
    expect(() => applyVerdict(root, { formats: {} }, verdictOf({}, { [path]: "x\n" }))).toThrow(
      "leads outside",
    );
  },
);
