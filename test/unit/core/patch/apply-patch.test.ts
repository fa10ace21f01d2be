import { expect, test } from "vitest";
import { applyPatch } from "../../../../src/core/patch/apply-patch.ts";
import { PLAIN_FORMAT } from "../../../../src/core/patch/file-format.ts";
import { TreeDraft } from "../../../../src/core/patch/tree-draft.ts";
import type { Change, LeftOut } from "../../../../src/core/record/files.ts";

const FILES = { "src/a.py": "x = 1\n\ny = 1\nx = 1\n", "src/b.py": "z = 1\n" };

function patched(patch: string, files: Change["files"] = FILES): Change & { leftOut: LeftOut[] } {
  const formats = Object.fromEntries(Object.keys(files).map((path) => [path, PLAIN_FORMAT]));
  const draft = new TreeDraft({ files, formats });
  const leftOut = applyPatch(draft, patch, { exactIn: "utf-8" });
  return { ...draft.change(), leftOut };
}

test.each([
  [
    "wrong counts and numbers",
    "--- a/src/a.py\n+++ b/src/a.py\n@@ -40,7 +40,9 @@\n x = 1\n\n-y = 1\n+y = 2\n",
  ],
  [
    "other prefixes, dates and CRLF",
    "--- old/src/a.py\t2024-01-01\r\n+++ new/src/a.py\t2024-01-02\r\n@@ -3 +3 @@\r\n-y = 1\r\n+y = 2\r\n",
  ],
  ["too short a path", "--- a.py\n+++ a.py\n@@\n-y = 1\n+y = 2"],
  ["no path", "@@ -3 +3 @@\n-y = 1\n+y = 2"],
  [
    "a mail around it",
    "Subject: fix\n\n- a note\n---\n a | 2 +-\n\ndiff --git a/src/a.py b/src/a.py\n--- a/src/a.py\n+++ b/src/a.py\n@@ -3 +3 @@\n-y = 1\n+y = 2\n-- \n2.39.5\n",
  ],
])("a patch applies with %s", (_, patch) => {
  expect(patched(patch).files).toEqual({ "src/a.py": "x = 1\n\ny = 2\nx = 1\n" });
});

test("line numbers choose among places that fit, and a new file is made", () => {
  const patch =
    "--- a/src/a.py\n+++ b/src/a.py\n@@ -4 +4 @@\n-x = 1\n+x = 2\n--- /dev/null\n+++ b/b.py\n@@ -0,0 +1 @@\n+new\n";
  expect(patched(patch).files).toEqual({
    "src/a.py": "x = 1\n\ny = 1\nx = 2\n",
    "b.py": "new\n",
  });
});

test.each([
  [
    "--- a/src/b.py\n+++ b/src/b.py\n@@ -1 +1 @@\n-z = 1\n+z = 2\n@@ -9 +9 @@\n-w\n+v",
    /hunk 2 \(@@ -9 \+9 @@\) does not fit src\/b.py/,
  ],
  ["--- a/src/a.py\n+++ b/src/a.py\n@@ -1 +1 @@\n-absent\n+y = 1", /hunk 1 .* does not fit/],
  ["--- a/c.py\n+++ b/c.py\n@@ -1 +1 @@\n-z = 1\n+z = 2", /c.py, which is not among the files/],
  ["--- /dev/null\n+++ b/../c.py\n@@ -0,0 +1 @@\n+z", /leaves the project/],
  [
    "--- a/old/src/b.py\n+++ /dev/null\n@@ -1 +0,0 @@\n-w = 1",
    /deletes old\/src\/b.py, which is not/,
  ],
  ["--- /dev/null\n+++ b/src/b.py/c.py\n@@ -0,0 +1 @@\n+z", /both a file and a folder/],
  ["diff --git a/src/a.py b/src/b.py\nrename from src/a.py\nrename to src/b.py", /which exists/],
  ["diff --git a/x b/x\nnew file mode 100644\nGIT binary patch\nliteral 9\nAabcde\n", /damaged/],
  ["hello", /no changed lines/],
])("%j is refused", (patch, message) => {
  expect(() => patched(patch).files).toThrow(message);
});

test("links, submodules and files that the diff does not hold are named, and the rest applies", () => {
  const patch = [
    "diff --git a/link b/link\nnew file mode 120000\n--- /dev/null\n+++ b/link\n@@ -0,0 +1 @@\n+src",
    "diff --git a/lib b/lib\nindex 1111111..2222222 160000\n--- a/lib\n+++ b/lib\n@@ -1 +1 @@\n-Subproject commit 1\n+Subproject commit 2",
    "diff --git a/a.png b/a.png\nindex 1111111..2222222 100644\nBinary files a/a.png and b/a.png differ",
    "*** Delete File: src/b.py",
  ].join("\n");
  expect(patched(patch)).toEqual({
    files: {},
    removed: ["src/b.py"],
    leftOut: [
      { path: "link", reason: "link" },
      { path: "lib", reason: "submodule" },
      { path: "a.png", reason: "absent" },
    ],
  });
});

test("each commit of a series starts from the one before", () => {
  const from = `From ${"a".repeat(40)} Mon Sep 17 00:00:00 2001`;
  const edit =
    "diff --git a/src/b.py b/src/b.py\n--- a/src/b.py\n+++ b/src/b.py\n@@ -1 +1 @@\n-z = 1\n+z = 2";
  const rename = "diff --git a/src/b.py b/c.py\nrename from src/b.py\nrename to c.py";
  expect(patched([from, edit, "-- ", "2.39.5", from, rename].join("\n"))).toMatchObject({
    files: { "c.py": "z = 2\n" },
    removed: ["src/b.py"],
  });
});
