import { createHash } from "node:crypto";
import { runInNewContext } from "node:vm";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { foldEvents } from "../../../../src/core/case/fold.ts";
import { exportHtml } from "../../../../src/core/present/html.ts";
import { exportMarkdown } from "../../../../src/core/present/markdown.ts";
import { keptTestsFile } from "../../../../src/core/present/kept-tests.ts";
import { changeOf } from "../../../../src/core/present/passages.ts";
import type { Verdict } from "../../../../src/core/record/verdict.ts";
import { pairedLines } from "../../../../web/code/lines.ts";
import { longCase } from "../../../browser/long-case.ts";
import { STAND_IN_CASE } from "../../../browser/stand-in-case.ts";

const EVENTS = longCase(44);

function markdownWith(changes: Partial<Verdict>): string {
  const verdict: Verdict = {
    outcome: "verified",
    confidence: "medium",
    confidenceReason: "One example is easy to pass.",
    explanation: "It sorts a copy.",
    files: { "solution.py": "x = 1\n" },
    patch: null,
    checked: ["Your tests: 1 of 1 passed."],
    unchecked: [],
    tally: [{ proposalId: "P1", votes: 2 }],
    dissent: [],
    ...changes,
  };
  const events = [...EVENTS, { type: "verdict.given", verdict, seq: 45, at: 0 } as const];
  return exportMarkdown(foldEvents(events), "Median");
}

test("Markdown gives the verdict first, then the code, the grounds and the matrix", () => {
  const markdown = markdownWith({});
  expect(markdown).toMatch(/^## Median\n\n\*\*Verified, with medium confidence\.\*\*/);
  expect(markdown).toContain("`solution.py`\n\n```python\nx = 1\n```");
  expect(markdown).toContain("### The vote\n\n- P1: 2 votes");
  expect(markdown).toContain("| T2 `median([2, 1])` | juror | **fail** |");
  expect(markdown).not.toContain("Not checked");
});

test("Markdown shows a patch in place of the files, in a fence that it cannot close", () => {
  const markdown = markdownWith({ patch: "+```\n" });
  expect(markdown).toContain("````diff\n+```\n````");
  expect(markdown).not.toContain("x = 1");
});

test("a model's words bring no tag, image, mention or open fence into a pull request", () => {
  const explanation = "<img src=a> ![b](c) @team, but `a[0] < b`\n```python\nleft open";
  expect(markdownWith({ explanation })).toContain(
    "\\<img src=a> !\\[b](c) @\u200bteam, but `a[0] < b`\n\n```python\nleft open\n```",
  );
});

test("Markdown keeps a path's underscores, and gives a question with its input", () => {
  const markdown = markdownWith({
    explanation: "See \\_\\_init\\_\\_.py.",
    unchecked: ["No test reached line 2 of __init__.py."],
    question: { text: "What should it do?", input: "f(0)", choices: [] },
  });
  expect(markdown).toContain("See \\_\\_init\\_\\_.py.");
  expect(markdown).toContain("line 2 of \\_\\_init\\_\\_.py.");
  expect(markdown).toMatch(/What should it do\?\s+```\nf\(0\)\n```/);
});

test("Markdown says what was faked, what could not run, and gives the code as it was pasted", () => {
  const markdown = exportMarkdown(foldEvents(STAND_IN_CASE), "Rows");
  expect(markdown).toContain("```python\n    rows = load(API)\n```");
  expect(markdown).toContain("- It failed in 7 of 20 runs before, and in 0 of 20 after.");
  expect(markdown).toContain("### Faked\n\n- `API` is invented.");
  expect(markdown).toMatch(/\| pass with canned replies \|\n.*\| could not run \|/);
  expect(markdown).toMatch(/The stubs[^]*API = /);
});

test("Markdown gives gains, moved inputs, missed faults and possible bugs", () => {
  const ran = (value: string) => ({
    status: "ran" as const,
    behaviour: { value },
    key: value,
    ms: 1,
  });
  const body = { form: "call", call: "f(0)" } as const;
  const fault = { path: "a.py", line: 2, before: "a < b", after: "a <= b", caught: false };
  const gains = [{ unit: "ms" as const, before: 210, after: 0.45, size: 4096 }];
  const improvement = { goal: "speed" as const, gains };
  expect(markdownWith({ improvement })).toContain(
    "- Time at size 4,096: 210 ms before and 450 µs after, 470× faster.",
  );
  // A gain is not shown for code that does something else.
  const markdown = markdownWith({
    improvement,
    moves: [{ path: "a.py", body, before: ran("0"), after: ran("1"), handled: true }],
    strength: {
      faults: [fault, { ...fault, line: 3, caught: true }],
      linesCovered: 4,
      lines: 5,
      possibleBugs: [{ test: "assert f(1) == 2", shown: "returns 3" }],
    },
  });
  expect(markdown.match(/^- .*/gm)?.slice(0, 5)).toEqual([
    "- `f(0)`: `returns 0` before, and `returns 1` after.",
    "- They catch 1 of 2 planted faults.",
    "- They run 4 of 5 lines.",
    "- Line 2 of `a.py`: `a < b` changed to `a <= b`.",
    "- `assert f(1) == 2` fails on the code as it is: `returns 3`.",
  ]);
});

test.each([
  ["ms", 10, 9, "about the same"],
  ["ms", 1, 3, "3× slower"],
  ["kb", 2, 10, "about the same"],
  ["kb", 4000, 0, "4 MB less"],
  ["lines", 6, 5, "1 line shorter"],
  ["levels", 2, 2, "no change"],
] as const)("%s from %d to %d reads “%s”", (unit, before, after, words) => {
  expect(changeOf({ unit, before, after }).words).toBe(words);
});

test("an answer about a verdict loses its links, and its escapes bring no tag", () => {
  const text = "[P1](/cases/a#proposal-P1) beat `a\\_b` on my\\_list \\<img src=a>";
  const state = foldEvents([...EVENTS, { type: "case.replied", text, seq: 45, at: 0 }]);
  expect(exportMarkdown(state, "Why?")).toContain("P1 beat `a\\_b` on my\\_list \\<img src=a>");
});

test("the kept tests are the upheld and the user's, in a file of the language's usual runner", () => {
  const state = foldEvents(longCase(200));
  const python = keptTestsFile(state);
  expect(python?.path).toBe("test_solution_kept.py");
  expect(python?.source).toContain("assert median([2, 1]) == 2");
  expect(python?.source).not.toContain("median([1, 1])");

  Object.assign(state.opening.intake, { language: "javascript", mainFile: "solution.js" });
  expect(keptTestsFile(state)?.source).toContain('from "vitest"');
  expect(keptTestsFile(foldEvents(longCase(5)))).toBeUndefined();
});

test("an HTML export keeps its case and its script whole, and allows that script alone", () => {
  const exported = { format: 1 as const, title: "</title></script><!--", events: EVENTS };
  const html = exportHtml(exported, { script: '"</script><!--<SCRIPT>\0"\r\n', style: "" });
  const [data = "", script = ""] = [...html.matchAll(/<script[^>]*>(.*?)<\/script/gis)].map(
    (match) => match[1],
  );

  expect(JSON.parse(data)).toEqual(exported);
  expect(runInNewContext(script)).toBe("</script><!--<SCRIPT>\0");
  expect(html).toContain(
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}';`,
  );
  for (const rewritten of ["<!--", "\r", "\0"]) expect(html).not.toContain(rewritten);
});

test("two texts side by side each keep their lines and numbers, with equal lines level", async () => {
  const lines = fc.array(fc.constantFrom("a", "b", "+c", "-d", ""), {
    minLength: 1,
    maxLength: 12,
  });
  await fc.assert(
    fc.property(lines, lines, (left, right) => {
      const rows = pairedLines(`${left.join("\n")}\n`, `${right.join("\n")}\n`);
      [left, right].forEach((texts, side) => {
        const shown = rows.flatMap((row) => row[side] ?? []);
        expect(shown.map(({ text, number }) => [text, number])).toEqual(
          texts.map((text, index) => [text, index + 1]),
        );
      });
      const unchanged = rows.filter(([first]) => first && !first.change);
      expect(unchanged.map((row) => row[1]?.text)).toEqual(unchanged.map((row) => row[0]?.text));
    }),
    { seed: 1 },
  );
});
