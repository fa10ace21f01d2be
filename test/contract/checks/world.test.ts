import { describe, expect, it } from "vitest";
import type { TestBody } from "../../../src/core/record/test.ts";
import { outline } from "../../../src/core/source/definitions.ts";
import { testFile } from "../../../src/core/source/test-file.ts";
import { runExported } from "../core/exported.ts";
import { call, script, useChecks, workspaceFor } from "./checking.ts";
import { PYTHON, SCRIPT } from "./world-scenes.ts";
import { firstOrAll } from "../../support/slow.ts";

const { check, validate } = useChecks();

describe.each(firstOrAll([PYTHON, SCRIPT]))(
  "$language",
  ({ language, code, scenes, ...dialect }) => {
    const place = { zone: "Asia/Tokyo" };

    it("sets each scene, and starts the next test afresh", async () => {
      const bodies = Object.values(scenes).map((source) => script(source));
      const { cells, ms } = await validate(language, code, bodies, { place });
      const shown = cells.map(({ status, behaviour }) => behaviour.exception?.message ?? status);
      const byName = (values: string[]) =>
        Object.keys(scenes).map((name, at) => [name, values[at]]);
      expect(byName(shown)).toEqual(byName(cells.map(() => "pass")));
      expect(cells.flatMap(({ behaviour }) => Object.keys(behaviour.files ?? {}))).toEqual([
        "out.txt",
      ]);
      expect(ms).toBeLessThan(60_000);
    });

    it("exports tests that run without the sandbox", () => {
      const { mainFile } = workspaceFor(language);
      const exported = (source: string, bodies: TestBody[], harness?: string): string => {
        const names = outline(language, source).flatMap((each) =>
          each.kind === "function" ? each.names : [],
        );
        const text = testFile(bodies, { language, mainFile, names, source, place, harness });
        return runExported(language, text, { [mainFile]: source });
      };
      const bodies = Object.values(scenes).map((source) => script(source));
      expect(exported(code, bodies)).toBe("");
      const faked = [{ ...call("taxed(10)", "20"), runs: 2 }, call("log", "[]")];
      expect(exported(dialect.fragment, faked, dialect.harness)).toBe("");
    });

    it("blocks a request with no reply, even a caught one, and lists those that it answers", async () => {
      const setup = "world.reply('https://shop.test/items?page=1', [1])";
      const { cells } = await validate(language, code, [
        { ...call("quietly('https://shop.test/items?size=9&page=1')", "[1]"), setup },
        { ...call("quietly('https://shop.test/items?page=2')", "[]"), setup },
        call("quietly('https://shop.test/items?page=1')", "[]"),
      ]);
      expect(cells).toMatchObject([
        { status: "pass", canned: ["GET https://shop.test/items?size=9&page=1"] },
        { status: "blocked", key: null },
        { status: "blocked", key: null },
      ]);
      expect(cells[1]?.behaviour.exception?.message).toContain(
        "GET https://shop.test/items?page=2",
      );
    });

    it("repeats results, compares none that vary with the seed, and gives a rate", async () => {
      const bodies: TestBody[] = [
        call("coin()"),
        { ...call("coin()"), setup: "world.seed(7)" },
        call("coin() * 0"),
        { ...call("coin()", "1"), runs: 40 },
        call("draw()"),
        call("draw()"),
      ];
      const { cells } = await validate(language, code, bodies);
      const [plain, seeded, steady, repeated, once, again] = cells;
      expect([plain?.key, seeded?.key]).toEqual([null, null]);
      expect(steady?.key).not.toBeNull();
      expect(repeated).toMatchObject({ status: "wrong", rate: { runs: 40 } });
      expect(repeated?.rate?.failed).toBeGreaterThan(10);
      expect(repeated?.rate?.failed).toBeLessThan(30);
      expect(once?.behaviour.value).toBe(again?.behaviour.value);
    });

    it("runs a harness first, for the code and the tests, and moves no line", async () => {
      const { fragment, harness } = dialect;
      const bodies = [call("taxed(10)", "20"), call("log", "[]"), call("taxed(-1)")];
      const { cells, coverage } = await validate(language, fragment, bodies, { harness });
      expect(cells.map(({ status }) => status)).toEqual(["pass", "pass", "crash"]);
      expect(cells[2]?.behaviour.exception?.frames).toMatchObject([{ line: 3 }]);
      expect(coverage).toMatchObject([{ covered: [1, 2, 3, 4], uncovered: [] }]);

      const broken = await validate(language, fragment, bodies, { harness: "absent()" });
      expect(new Set(broken.statuses)).toEqual(new Set(["blocked"]));
      expect(broken.cells[0]?.behaviour.exception?.message).toMatch(/harness failed.*absent/);
    });
  },
);

it("reproduces a cycle of ES modules that breaks from one side only", async () => {
  const files = {
    "a.js": "import { B } from './b.js';\nexport const A = 1;\nexport const next = () => B;",
    "b.js": "import { A } from './a.js';\nexport const B = A + 1;",
  };
  const error = { type: "ReferenceError", message: "Cannot access 'A' before initialization" };
  const result = await check({
    type: "reproduce",
    workspace: { language: "javascript", mainFile: "b.js", files },
    symptom: { text: error.message, error, frames: [], hangs: false, calls: [] },
    tests: [],
  });
  const attempts = result.type === "reproduce" ? result.attempts : [];
  expect(attempts).toHaveLength(2);
  expect(attempts.filter(({ reproduces }) => reproduces)).toMatchObject([
    { body: { source: expect.stringContaining('["a.js"]') } },
  ]);
});
