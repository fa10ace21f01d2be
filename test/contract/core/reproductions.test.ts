import { expect, test } from "vitest";
import { attemptsOf } from "../../../src/core/case/findings.ts";
import { bySeat, picks, python, tryCase } from "./try-case.ts";
import { REPORTS } from "./reports.ts";

const fenced = (language: string, code: string): string => `\`\`\`${language}\n${code}\n\`\`\``;
const fix = (task: string) => ({ task, kind: "fix", preset: "quick" });

test.each(REPORTS)("$name", async ({ language, code, words, attempts }) => {
  const reproduce = Object.keys(attempts).map((source) => fenced(language, source));
  const { state } = await tryCase(fix(`${fenced(language, code)}\n${words}`), {
    reproduce: reproduce.join("\n"),
  });
  const judged = attemptsOf(state)
    .filter(({ body }) => body.form !== "program")
    .slice(0, reproduce.length)
    .map(({ reproduces, miss }) => (reproduces ? "bug" : `${miss?.kind}: ${miss?.reason}`));
  const patterns = Object.values(attempts).map((wanted) => `^${wanted.replace(": ", ": .*")}`);
  expect(judged).toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
});

test("an older Python's wording of the error is the same bug, and its fix is supported", async () => {
  const counter = (lines: string): string =>
    python(`sold = 0\ndef sell():\n${lines}    sold += 1\n    return sold`);
  const traceback = `Traceback (most recent call last):
  File "till.py", line 6, in <module>
    sell()
  File "till.py", line 3, in sell
    sold += 1
UnboundLocalError: local variable 'sold' referenced before assignment`;
  const { verdict, code } = await tryCase(fix(`${counter("")}\n${traceback}`), {
    propose: counter("    global sold\n"),
  });
  expect(verdict.outcome).toBe("supported");
  expect(code).toContain("global sold");
});

test("a script's absent data file is named as a broken set-up, and rejects no fix", async () => {
  const script = (line: string): string => fenced("bash", `#!/bin/bash\n${line} scores.txt`);
  const check = 'assertEqual "$(bash solution.sh)" "1"';
  const { verdict } = await tryCase(
    fix(`On macOS this keeps the last row.\n\n${script("head -n -1")}`),
    {
      reproduce: [check, `printf '1\\n2\\n' > scores.txt; ${check}`]
        .map((each) => fenced("bash", each))
        .join("\n"),
      propose: script("sed '$d'"),
    },
  );
  expect(verdict.outcome).toBe("not_reproduced");
  expect(verdict.explanation).toContain("A broken set-up, and not the bug, made 2 attempts fail");
  expect(verdict.explanation).toContain("the file `scores.txt`");
});

test("a verdict says how the crash that it saw differs from the report", async () => {
  const code = python("def last(xs):\n    return xs[len(xs)]");
  const { verdict } = await tryCase(fix(`${code}\nKeyError: 3`), {
    reproduce: python("last([1])"),
  });
  expect(verdict.explanation).toMatch(
    /^The code failed in 1 attempt, but not as reported:\n\n.*The report names KeyError, and this is IndexError/,
  );
});

test.each([
  ["a juror's guess rejects no fix", "half rounds down.", "opinion"],
  ["the user's own figure does", "half rounds 3 down, where I want 7.", "rejected"],
])("%s", async (_, words, outcome) => {
  const { verdict } = await tryCase(fix(`${python("def half(n):\n    return n // 2")}\n${words}`), {
    reproduce: python("assert half(3) == 7"),
    propose: python("def half(n):\n    return n / 2"),
    revise: "WITHDRAW",
  });
  expect(verdict.outcome).toBe(outcome);
});

const median = (result: string): string => python(`def median(xs):\n    return ${result}`);
const LOWER = median("xs[(len(xs) - 1) // 2]");
const MEAN = median("(xs[(len(xs) - 1) // 2] + xs[len(xs) // 2]) / 2");

test.each([
  ["the result that it upholds decides", picks("returns 2.5"), "supported", "returns `2.5`"],
  [
    "no fix is supported once it is struck",
    picks("returns 3"),
    "opinion",
    "No test with a known result",
  ],
  ["a guess that it cannot settle is named", "I cannot tell.", "supported", "a juror's reading"],
])("the jury hears a juror's expectation, and %s", async (_, rule, outcome, said) => {
  const { verdict } = await tryCase(
    fix(`${median("xs[len(xs) // 2]")}\nIt is wrong for lists of even length.`),
    {
      reproduce: python("assert median([1, 2, 3, 4]) == 2"),
      propose: bySeat(LOWER, LOWER, outcome === "opinion" ? LOWER : MEAN),
      revise: "WITHDRAW",
      rule,
    },
  );
  expect(verdict).toMatchObject({ outcome, explanation: expect.stringContaining(said) });
});

test.each([
  [
    `${median("xs[len(xs) // 2]")}\nBug: median([1, 2, 3, 4]) should give 2.5.`,
    ["xs == [1, 2, 3, 4]", "tuple(xs) == (1, 2, 3, 4)"].map((seen) =>
      median(`2.5 if ${seen} else xs[len(xs) // 2]`),
    ),
    "assert median([1, 2, 3]) == 2",
  ],
  [
    "Write is_prime(n) in Python. is_prime(7) gives True.",
    ["n == 7", "n in (7,)"].map((seen) => python(`def is_prime(n):\n    return ${seen}`)),
    "assert is_prime(4) == False",
  ],
])("agreement on a special case gives no high confidence: %#", async (task, proposals, unseen) => {
  const { verdict } = await tryCase(
    { task, preset: "quick" },
    { propose: bySeat(...proposals, proposals[0]), tests: python(unseen) },
  );
  expect(verdict.confidence).toBe("medium");
  expect(verdict.confidenceReason).toContain("may fit only the tests that its author saw");
});
