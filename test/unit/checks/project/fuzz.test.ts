import { createPatch } from "diff";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readHookReport, readJunitReport } from "../../../../src/languages/suite-report.ts";
import { readGoReport } from "../../../../src/languages/go/project/go-test.ts";
import { applyPatch } from "../../../../src/core/patch/apply-patch.ts";
import { PLAIN_FORMAT } from "../../../../src/core/patch/file-format.ts";
import { TreeDraft } from "../../../../src/core/patch/tree-draft.ts";
import type { Files } from "../../../../src/core/record/files.ts";
import { isSafePath } from "../../../../src/core/patch/paths.ts";
import { Refusal } from "../../../../src/core/refusal.ts";

/** A sound text with a few stretches cut out, or replaced by noise or by words that mean something. */
function damaged(sound: string, words: string[]): fc.Arbitrary<string> {
  const insert = fc.oneof(fc.constantFrom(...words), fc.string({ unit: "binary", maxLength: 4 }));
  const changes = fc.array(fc.tuple(fc.nat(sound.length), fc.nat(12), insert), { maxLength: 4 });
  const parts = sound.split(/\b/);
  const swaps = fc.array(fc.tuple(fc.nat(parts.length - 1), insert), { maxLength: 3 });
  return fc.oneof(
    changes.map((all) =>
      all.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), sound),
    ),
    swaps.map((all) => all.reduce((text, [at, put]) => text.with(at, put), parts).join("")),
  );
}

const INHERITED = ["__proto__", "constructor", "toString"];
const RUNS = { seed: 3, numRuns: 1500 };

test("a damaged patch gives safe paths or a refusal", async () => {
  const before = "def f(x):\n    y = x + 1\n    return y\n";
  const files = Object.freeze({ "f.py": before, "pkg/g.py": before });
  const sound = [
    createPatch("f.py", before, before.replace("+ 1", "+ 2")),
    "diff --git a/new.py b/new.py\nnew file mode 100644\n--- /dev/null\n+++ b/new.py\n@@ -0,0 +1 @@\n+a\n",
  ].join("");
  const patched = (patch: string): Files => {
    const draft = new TreeDraft({ files, formats: { "f.py": PLAIN_FORMAT } });
    applyPatch(draft, patch, { exactIn: "utf-8" });
    return draft.change().files;
  };
  expect(Object.keys(patched(sound))).toEqual(["f.py", "new.py"]);
  const words = [...INHERITED, "../", "/", ".git/", '"', "\\", "\n", "\r", "@@", "9".repeat(20)];

  const holds = (patch: string): void => {
    let changed = {};
    try {
      changed = patched(patch);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
    expect(Object.keys(changed).filter((path) => !isSafePath(path))).toEqual([]);
    expect(Object.values(changed).filter((text) => typeof text !== "string")).toEqual([]);
  };
  await fc.assert(fc.property(damaged(sound, words), holds), RUNS);
});

test.each([
  [
    "the hooks'",
    readHookReport,
    '{"name":"a","status":"started"}\n{"name":"a","status":"pass"}\n{"name":"b","status":"fail","message":"no"}\n',
  ],
  [
    "Go's",
    (text) => readGoReport(text)?.entries,
    '{"Action":"run","Package":"p","Test":"A"}\n{"Action":"pass","Package":"p","Test":"A"}\n{"Action":"fail","Package":"p","Test":"B"}\n',
  ],
  [
    "JUnit's",
    readJunitReport,
    '<testsuite><testcase name="a"/><testcase classname="c" name="b"><failure message="no">x</failure></testcase></testsuite>',
  ],
])("%s report, damaged, gives well-formed entries or none", async (_, read, sound) => {
  expect(read(sound).map(({ status }) => status)).toEqual(["pass", "fail"]);
  const words = [...INHERITED, "null", "[]", "{}", '"', "<", "&#0;", "<![CDATA[", "\n"];
  const holds = (text: string): void => {
    for (const entry of read(text) ?? []) {
      expect(entry.name).toBeTypeOf("string");
      expect(["started", "pass", "fail", "skipped"]).toContain(entry.status);
    }
  };
  await fc.assert(fc.property(damaged(sound, words), holds), RUNS);
});
