import { expect, it } from "vitest";
import { runCheck } from "../../../src/checks/run-check.ts";
import { type CommandResult, SandboxFault } from "../../../src/sandbox/contract.ts";
import { call, NO_PROJECTS, workspaceFor } from "../../contract/checks/checking.ts";

const ENDED: CommandResult = {
  ending: "exited",
  exitCode: 0,
  stdout: "",
  stderr: "",
  collected: {},
  ms: 1,
  cpuMs: 1,
  peakMemoryMb: 1,
};
const ONE = { kind: "integer", text: "1" };
const FRAME = `${JSON.stringify({ ending: "finished", ms: 1, value: ONE, expected: ONE })}\n`;

/** Validates three tests in a sandbox that gives these results in turn. */
function validate(language: string, ...results: Partial<CommandResult>[]) {
  const tests = ["a", "b", "c"].map((id) => ({
    id,
    origin: "user" as const,
    body: call("1", "1"),
  }));
  const sandbox = { run: async () => ({ ...ENDED, ...results.shift() }) };
  return runCheck(
    { type: "validate", workspace: workspaceFor(language, ""), files: {}, tests, fresh: false },
    { sandbox, projects: NO_PROJECTS },
  );
}

it("is unavailable for an unknown language or a missing toolchain", async () => {
  expect(await validate("cobol")).toMatchObject({ fault: { code: "no_runner" } });
  expect(await validate("python", { stdout: '{"ending":"missing","ms":0}\n' })).toMatchObject({
    type: "unavailable",
    fault: { code: "no_toolchain", remedy: expect.stringContaining("Python") },
  });
});

it("blames one test when the sandbox ends a run, and runs the rest", async () => {
  const killed = { ending: "memory", exitCode: null, stdout: `${FRAME}{"end` } as const;
  expect(await validate("python", killed, { stdout: FRAME })).toMatchObject({
    evidence: {
      cells: { a: { status: "pass" }, b: { key: "!MemoryLimit" }, c: { status: "pass" } },
    },
  });
});

it("throws a fault, and fails no test, when the supervisor reports nothing", async () => {
  await expect(validate("python", { exitCode: 1 })).rejects.toThrow(SandboxFault);
});
