import { createServer } from "node:net";
import type { AddressInfo } from "node:net";
import { describe, expect, it, onTestFinished } from "vitest";
import { showCell } from "../../../src/core/present/results.ts";
import { RUNNERS } from "../../../src/languages/runners.ts";
import { defaultFile } from "../../../src/core/read/message/language.ts";
import { readTests } from "../../../src/core/read/replies/tests.ts";
import { call, script, useChecks, workspaceFor } from "../checks/checking.ts";
import { DIALECTS } from "./dialects.ts";
import { INTERPRETED } from "./interpreted.ts";
import { LANGUAGES } from "../../../src/languages/index.ts";
import { firstOrAll, runsSlowTests } from "../../support/slow.ts";

const checks = useChecks();
/** The code is the user's own too, so that TypeScript runs it whatever its types. */
const validate: typeof checks.validate = (language, code, bodies, options) =>
  checks.validate(language, code, bodies, {
    files: workspaceFor(language, code).files,
    ...options,
  });

it("has a runner and a sample for every language that the table says can run", () => {
  const names = LANGUAGES.flatMap(({ name, hasRunner }) => (hasRunner ? name : [])).toSorted();
  expect([...RUNNERS.keys()].toSorted()).toEqual(names);
  expect(DIALECTS.map(({ language }) => language).toSorted()).toEqual(names);
});

describe.for(DIALECTS)("$language", (dialect) => {
  const { language, code, harness } = dialect;
  const entry = { shape: "function" as const, name: null, stub: null };
  const read = (source: string) =>
    readTests(
      { text: `\`\`\`\n${source}\n\`\`\``, cut: false },
      { ...workspaceFor(language), entry },
    ).tests;
  const isLeftOut = dialect.isSlow && !runsSlowTests;

  it.skipIf(isLeftOut)(
    "reads a tester's reply, and judges each test apart in one run",
    { timeout: 180_000 },
    async () => {
      const bodies = dialect.tests.flatMap(([test]) =>
        typeof test === "string" ? read(test) : test,
      );
      // On a busy machine, a JVM can take over a second to start.
      const limits = { timeoutMs: language === "java" ? 5000 : 1000 };
      const { cells, runs } = await validate(language, code, bodies, { harness, limits });
      expect(cells.map((cell) => `${cell.status}: ${showCell(cell)}`)).toEqual(
        dialect.tests.map(([, wanted]) => expect.stringContaining(wanted)),
      );
      const kinds = new Set(cells.map(({ status }) => status));
      expect([...kinds]).toEqual(
        expect.arrayContaining(["pass", "wrong", "ran", "crash", "timeout"]),
      );
      expect(runs).toBe(1);
    },
  );

  it.skipIf(isLeftOut)(
    "passes nothing for code that is not valid, and names its line",
    async () => {
      const { cells } = await validate(language, dialect.invalid, read(dialect.tests[0][0]), {
        harness,
      });
      expect(cells).toMatchObject([
        {
          status: "crash",
          behaviour: { exception: { frames: [{ path: defaultFile(language), line: 3 }] } },
        },
      ]);
    },
  );
});

describe.each(firstOrAll(INTERPRETED, 2))("$language, in depth", (dialect) => {
  const { language, library, errorType } = dialect;

  it("judges calls in one sandbox run", async () => {
    const wanted = [
      [call("add(1, 2)", "3"), "pass"],
      [call("add(1, 2)", "4"), "wrong"],
      [call("add(1, 2)"), "ran"],
      [call("later(5)", "5"), "pass"],
      [call("count(3)", "[0, 1, 2]"), "pass"],
      [call("count(-1)"), "ran"],
      [call("divide(1, 0)", "1"), "crash"],
      [{ ...call("divide(1, 0)"), raises: errorType }, "pass"],
      [{ ...call("divide(1, 0)"), raises: "Error" }, "pass"],
      [{ ...call("divide(1, 0)"), raises: "TypeError" }, "crash"],
      [{ ...call("divide(1, 1)"), raises: errorType }, "wrong"],
      [{ ...call("absent(1)"), raises: "Error" }, "crash"],
      [{ ...call("greet('Ann')"), prints: "Hello Ann \n" }, "pass"],
      [{ ...call("greet('Ann')"), prints: "Hello" }, "wrong"],
      [{ ...call("items", "[1]"), setup: "items = []\ngrow(items)" }, "pass"],
      [call("add(1,", "3"), "crash"],
      [call("add(1, 2)", "absent"), "wrong"],
    ] as const;
    const bodies = wanted.map(([body]) => body);
    const { statuses, runs } = await validate(language, library, bodies);
    expect(statuses).toEqual(wanted.map(([, status]) => status));
    expect(runs).toBe(1);
  });

  it("records behaviour, memory and coverage", async () => {
    const calls = ["grow([7])", "save('a')", "save('b')", "divide(1, 0)", "idle()", "find([])"];
    const bodies = [...calls, "ring()", "upto(50000)", "upto(50001)"].map((each) => call(each));
    const { cells, coverage, peakMemoryMb } = await validate(language, library, bodies);
    const [grown, , saved, raised, idle, notFound, ring, long, longer] = cells;
    expect(grown?.behaviour.arguments).toBe("[7, 1]");
    expect(saved?.behaviour.files).toEqual({ "out.txt": "b" });
    expect(raised?.behaviour.exception).toMatchObject({
      type: errorType,
      message: "no zero",
      frames: [{ path: expect.stringMatching(/^solution/), line: 3 }],
      deliberate: true,
    });
    expect(idle?.key).toBeNull();
    expect([grown?.key, notFound?.key, ring?.key]).not.toContain(null);
    expect(long?.behaviour.value).toMatch(/^\[0, 1, 2, .{0,1000}…$/);
    expect(long?.key).not.toBe(longer?.key);
    expect(peakMemoryMb).toBeGreaterThan(1);
    expect(coverage[0]?.covered).toEqual(expect.arrayContaining([2, 3]));
    expect(coverage[0]?.uncovered).toContain(4);
  });

  it("keeps different values apart, and like ones together", async () => {
    const { distinct, opaque } = dialect;
    const alike = [...dialect.alike, ["point(1)", "point(1)"], ["ring()", "ring()"]];
    const { cells } = await validate(language, library, [
      ...distinct.map((value) => call(`same(${value})`, value)),
      ...alike.flatMap(([one, other]) => [
        call(`same(${one})`, other),
        call(`same(${other})`, one),
      ]),
      call(`same(${opaque})`),
    ]);
    const apart = cells.slice(0, distinct.length);
    expect(apart.map(({ behaviour }) => behaviour.value)).toEqual(distinct);
    expect(new Set(apart.map(({ key }) => key)).size).toBe(distinct.length);
    expect(new Set(cells.slice(distinct.length, -1).map(({ key }) => key)).size).toBe(alike.length);
    expect(cells.slice(0, -1).filter(({ status }) => status !== "pass")).toEqual([]);
    expect(cells.at(-1)?.key).toBeNull();
  });

  it("runs scripts, and the tests that they only define", async () => {
    const scripts = dialect.scripts.map((source) => script(source));
    const right = await validate(language, library, [...scripts, script(dialect.assertion)]);
    expect(right.statuses).toEqual([...scripts.map(() => "pass"), "wrong"]);
    expect(right.cells.at(-1)?.behaviour.exception?.message).toMatch(/left is 5 .* right is 4/);
    const wrong = await validate(language, library.replace("a + b", "a - b"), scripts);
    expect(wrong.statuses).toEqual(scripts.map(() => "wrong"));
  });

  it.each(dialect.cheats)("passes nothing for %j", async (cheat) => {
    const bodies = [call("add(2, 2)", "4"), ...dialect.scripts.map((source) => script(source))];
    expect((await validate(language, cheat, bodies)).statuses).not.toContain("pass");
  });

  it("runs a program on its input", async () => {
    const { statuses, cells } = await validate(language, dialect.program, [
      { form: "program", stdin: "1 2", prints: "3" },
      { form: "program", stdin: "1 2", prints: "4" },
      { form: "program", stdin: "1 x" },
    ]);
    expect(statuses).toEqual(["pass", "wrong", "crash"]);
    expect(cells[2]?.behaviour.exception?.frames).not.toEqual([]);
  });

  it("steps over demonstrations to see what a call does, and never to pass a user's test", async () => {
    const bodies = [call("tick()"), call("tick()"), call("later(2)"), call("add(1, 2)", "3")];
    for (const [demo, status] of [
      [dialect.demo, "crash"],
      [dialect.endlessDemo, "timeout"],
    ]) {
      const { statuses, cells } = await validate(language, library + demo, bodies);
      expect(statuses).toEqual(["ran", "ran", "ran", status]);
      expect(cells.slice(0, 3).map(({ behaviour }) => behaviour)).toEqual(
        ["1", "1", "2"].map((value) => ({ value })),
      );
    }
  });

  it("names the line of a syntax error", async () => {
    const { cells } = await validate(language, "\n\nadd(1 2)", [call("1", "1")], { fresh: true });
    expect(cells[0]?.behaviour.exception).toMatchObject({
      type: "SyntaxError",
      frames: [{ line: 3 }],
    });
  });

  it("reports each limit in its own cell, and goes on", async () => {
    let connections = 0;
    const server = createServer(() => connections++).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await new Promise((resolve) => server.once("listening", resolve));
    const { port } = server.address() as AddressInfo;

    const calls = ["spin()", "hoard()", "flood()", "leave()", `connect(${port})`];
    const bodies = [...calls, `read('${import.meta.filename}')`].map((each) => call(each));
    const limits = { timeoutMs: 700, memoryMb: 128 };
    const { cells } = await validate(language, library, [...bodies, call("add(1, 2)", "3")], {
      limits,
    });
    expect(cells.map(({ status, behaviour }) => behaviour.exception?.message ?? status)).toEqual([
      "timeout",
      expect.stringContaining("out of memory"),
      expect.stringContaining("too much output"),
      expect.stringContaining("exited early"),
      expect.stringContaining("blocks the network"),
      expect.stringContaining("outside the workspace"),
      "pass",
    ]);
    expect(connections).toBe(0);
  });
});
