import { describe, expect, it } from "vitest";
import type { CaseRequest } from "../../../../../src/core/api/cases.ts";
import { readIntake } from "../../../../../src/core/read/message/read-intake.ts";
import type { IntakeContext } from "../../../../../src/core/read/message/submission.ts";
import { Refusal } from "../../../../../src/core/refusal.ts";
import { type Brings, PHRASINGS } from "./kind-phrasings.ts";
import { fence } from "./summary.ts";

const BEFORE = "def dedupe(items):\n    return list(dict.fromkeys(items))\n";
const AFTER = "def dedupe(items):\n    return list(set(items))\n";
const DIFF = `--- a/lists.py
+++ b/lists.py
@@ -1,2 +1,2 @@
 def dedupe(items):
-    return list(dict.fromkeys(items))
+    return list(set(items))
`;
const python = (code: string): string => fence("python", code.trimEnd());
const PARENT: IntakeContext = {
  parent: {
    intake: readIntake({ task: "Write dedupe(items) in Python." }),
    files: { "solution.py": BEFORE },
  },
};

function readingOf(words: string, brings: Brings): string {
  const requests: Record<Brings, CaseRequest> = {
    nothing: { task: words },
    parent: { task: words },
    code: { task: `${words}\n\n${python(BEFORE)}` },
    diff: { task: `${words}\n\n${DIFF}` },
    "diff and files": { task: words, files: { "lists.py": BEFORE }, candidates: [{ patch: DIFF }] },
    pair: { task: `${words}\n\nBefore:\n${python(BEFORE)}\nAfter:\n${python(AFTER)}` },
  };
  try {
    const { kind, asks, goal } = readIntake(requests[brings], brings === "parent" ? PARENT : {});
    return asks === "code" ? [kind, goal].join(" ").trim() : asks;
  } catch (error) {
    if (error instanceof Refusal && /^nothing_to_(improve|test)$/.test(error.code))
      return "refused";
    throw error;
  }
}

it.each(PHRASINGS)("reads %j with %s as %s", (words, brings, reading) => {
  expect(readingOf(words, brings)).toBe(reading);
});

it("hears a question on the verdict of a project's case", () => {
  const project = { id: "p", name: "shop", fileCount: 9, bytes: 900, leftOut: [] };
  const context = { ...PARENT, project: { ...project, language: "python", testCommand: "pytest" } };
  expect(readIntake({ task: "why did fix-b lose?", files: {} }, context).asks).toBe("why");
});

it("lets the request name the kind and the goal", () => {
  const task = `Make it faster\n${python(BEFORE)}`;
  expect(readIntake({ task, goal: "memory" })).toMatchObject({ kind: "improve", goal: "memory" });
  expect(readIntake({ task, kind: "improve" }).goal).toBe("speed");
  expect(readIntake({ task, kind: "test" })).toMatchObject({
    kind: "test",
    entry: { name: "dedupe" },
    files: { "solution.py": BEFORE },
  });
  expect(() => readIntake({ task, kind: "review" })).toThrow("A review needs one change");
});

describe("a review", () => {
  it.each<[string, CaseRequest, string]>([
    ["a diff alone", { task: DIFF }, "lists.py"],
    ["a diff and its code", { task: `${python(BEFORE)}\n${fence("diff", DIFF)}` }, "solution.py"],
    [
      "the new code first",
      { task: `New:\n${python(AFTER)}\nOld:\n${python(BEFORE)}` },
      "solution.py",
    ],
    [
      "a changed file",
      {
        task: "",
        files: { "main.py": "import lists\n", "lists.py": BEFORE },
        candidates: [{ files: { "lists.py": AFTER } }],
      },
      "lists.py",
    ],
  ])("of %s has the old code as its files and the new as its candidate", (_, request, path) => {
    expect(readIntake(request)).toMatchObject({
      kind: "review",
      task: "What does this change alter?",
      mainFile: path,
      files: { [path]: BEFORE },
      candidates: [{ files: { [path]: AFTER } }],
    });
  });

  it("rebuilds whole definitions from a diff's context", () => {
    const { language, files, notes } = readIntake({
      task: `diff --git a/fee.js b/fee.js
--- a/fee.js
+++ b/fee.js
@@ -8,7 +8,7 @@ export function fee(total) {
   if (total < 0) return 0;
-  return total >= 100 ? 0 : 5;
+  return total > 100 ? 0 : 5;
 }
 
 export function tax(total) {
`,
    });
    expect(language).toBe("javascript");
    expect(files["fee.js"]).toBe(
      "export function fee(total) {\n  if (total < 0) return 0;\n  return total >= 100 ? 0 : 5;\n}\n\n",
    );
    expect(notes).toEqual([expect.stringContaining("rebuilt from the diff")]);
  });

  it("is a judgement where there is a task or a test to judge by", () => {
    const request = { files: { "lists.py": BEFORE }, candidates: [{ patch: DIFF }] };
    expect(readIntake({ ...request, task: "Drop repeated items." }).kind).toBe("judge");
    expect(readIntake({ ...request, task: "", tests: ["assert dedupe([]) == []"] }).kind).toBe(
      "judge",
    );
  });
});
