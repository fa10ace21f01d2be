import * as fc from "fast-check";
import { expect, test } from "vitest";
import { isSafePath } from "../../../../../src/core/patch/paths.ts";
import { readChoice } from "../../../../../src/core/read/replies/choice.ts";
import { pathsNamed, readProposal } from "../../../../../src/core/read/replies/proposal.ts";
import { readTests } from "../../../../../src/core/read/replies/tests.ts";
import { TestBody } from "../../../../../src/core/record/test.ts";
import { swallowsError } from "../../../../../src/core/source/swallowing.ts";
import { target } from "./targets.ts";

const PIECES = [
  "```",
  "```python",
  "```js",
  "````",
  "```diff",
  "<think>",
  "</think>",
  "<|im_end|>",
  "Vote: A",
  "Input:",
  "def double(n):",
  "    return n",
  "class Box:",
  "    def size(self):",
  "        pass",
  "@x",
  '"""',
  "try:",
  "except E:",
  "function double(n) {",
  "}",
  "});",
  "class Box {",
  "size() {",
  "it('a', () => {",
  "export default",
  "type T = 1",
  "assert double(1) == 2",
  "expect(double(1)).toBe(",
  "print(double(2))",
  "import a",
  "x = double(",
  "...",
  "# rest unchanged",
  "def check(f):",
  "    assert check(f)",
  "check(double)",
  "main.py",
  "../x.py",
  "__proto__",
  "constructor.js",
  "<<<<<<< SEARCH",
  "=======",
  ">>>>>>> REPLACE",
  "--- a/main.py",
  "+++ b/main.py",
  "@@ -1 +1 @@",
  "-    return 1",
  "+x",
  "",
];
const replies = fc
  .array(
    fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...PIECES) }, fc.string({ unit: "binary" })),
    { maxLength: 25, size: "max" },
  )
  .map((lines) => lines.join("\n"));
const targets = fc.constantFrom(
  target("main.py", { stub: "def double(n):" }),
  target("main.py", { shape: "program", name: null }),
  target(
    "main.py",
    {},
    { "main.py": "def double(n):\n    return 1\nclass Box:\n    def size(self): pass\n" },
  ),
  target("main.js", { stub: "function double(n) {" }),
  target("main.ts", {}, { "main.ts": "class Box {\n  size() {}\n}\nfunction double() {}" }),
  target("main.go"),
);

test("no reply makes a reader throw, or write outside the project", async () => {
  const property = fc.property(replies, fc.boolean(), targets, (text, cut, to) => {
    const reading = readProposal({ text, cut }, to);
    const paths = [...pathsNamed(text), ...Object.keys("files" in reading ? reading.files : {})];
    expect(paths.filter((path) => !isSafePath(path))).toEqual([]);
    for (const body of readTests({ text, cut }, to).tests) TestBody.parse(body);
    expect(["A", "B", null]).toContain(readChoice(text, ["A", "B"]).label);
    expect(swallowsError(to.language, text, text)).toBe(false);
  });
  await fc.assert(property, { seed: 1, numRuns: 600 });
}, 120_000);
