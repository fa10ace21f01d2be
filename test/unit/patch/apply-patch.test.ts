import { expect, test } from "vitest";
import { applyPatch } from "../../../src/core/patch/apply-patch.ts";

const FILES = { "src/a.py": "x = 1\n\ny = 1\nx = 1\n", "src/b.py": "z = 1\n" };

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
  expect(applyPatch(FILES, patch)).toEqual({ "src/a.py": "x = 1\n\ny = 2\nx = 1\n" });
});

test("line numbers choose among places that fit, and a new file is made", () => {
  const patch =
    "--- a/src/a.py\n+++ b/src/a.py\n@@ -4 +4 @@\n-x = 1\n+x = 2\n--- /dev/null\n+++ b/b.py\n@@ -0,0 +1 @@\n+new\n";
  expect(applyPatch(FILES, patch)).toEqual({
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
  ["--- a/src/b.py\n+++ /dev/null\n@@ -1 +0,0 @@\n-z = 1", /change and add text files only/],
  ["hello", /no changed lines/],
])("%j is refused", (patch, message) => {
  expect(() => applyPatch(FILES, patch)).toThrow(message);
});
