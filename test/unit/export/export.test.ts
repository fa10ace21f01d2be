import { createHash } from "node:crypto";
import { runInNewContext } from "node:vm";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { foldEvents } from "../../../src/core/case/state.ts";
import { exportHtml } from "../../../src/core/export/html.ts";
import { exportMarkdown } from "../../../src/core/export/markdown.ts";
import type { Verdict } from "../../../src/core/record/verdict.ts";
import { pairedLines } from "../../../web/code/lines.ts";
import { longCase } from "../../browser/long-case.ts";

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
