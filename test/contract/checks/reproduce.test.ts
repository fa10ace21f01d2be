import { expect, it } from "vitest";
import type { Workspace } from "../../../src/core/record/check.ts";
import type { Symptom } from "../../../src/core/record/intake.ts";
import type { TestBody } from "../../../src/core/record/test.ts";
import { call, script, useChecks, workspaceFor } from "./checking.ts";

const { check } = useChecks();

const VAGUE: Symptom = { text: "", error: null, frames: [], hangs: false, calls: [] };
const AVERAGE = workspaceFor(
  "python",
  "def average(xs):\n    return total(xs) // len(xs)\ndef total(xs):\n    return sum(xs)\n",
);

async function reproduce(workspace: Workspace, symptom: Partial<Symptom>, tests: TestBody[] = []) {
  const taken = workspace.testCommand ? await check({ type: "baseline", workspace }) : null;
  const baseline = taken?.type === "baseline" ? taken.suite : undefined;
  const spec = { workspace, symptom: { ...VAGUE, ...symptom }, tests, baseline };
  const result = await check({ type: "reproduce", ...spec });
  if (result.type !== "reproduce") throw new Error(JSON.stringify(result));
  return { ...result, verdicts: result.attempts.map(({ reproduces }) => reproduces) };
}

it("counts only the named error, raised in the user's code", async () => {
  const error = { type: "ZeroDivisionError", message: "division by zero" };
  const { verdicts, diagnosis } = await reproduce(AVERAGE, { error }, [
    call("average([])"),
    call("average(None)"),
    call("average([1]) / 0"),
    call("average([1, 2])", "1.5"),
  ]);
  expect(verdicts).toEqual([true, false, false, false]);
  expect(diagnosis).toMatchObject({
    error: { type: "ZeroDivisionError" },
    frame: { path: "solution.py", line: 2, name: "average" },
    pattern: "Division by zero",
  });
});

it("reproduces an observed wrong value, and keeps the call bare", async () => {
  const calls = [call("average([1, 2])", "1"), call("average([3, 4])", "7")];
  const { attempts, diagnosis } = await reproduce(AVERAGE, { calls });
  expect(attempts).toMatchObject([
    { reproduces: true, cell: { status: "ran", behaviour: { value: "1" } } },
    { reproduces: false, cell: { behaviour: { value: "3" } } },
  ]);
  expect(attempts[0]?.body).toEqual(call("average([1, 2])"));
  expect(diagnosis?.pattern).toBe("Wrong result");
});

it("takes any failure of the user's code for a vague report, and none of the attempt's own", async () => {
  const { verdicts } = await reproduce(AVERAGE, {}, [
    call("average([1, 2])", "1.5"),
    call("average([])"),
    script("assert False"),
    script("import no_such_module", "average([1])"),
    call("average()"),
  ]);
  expect(verdicts).toEqual([true, true, false, false, false]);
});

it("counts a hang or a broken import only when it is the symptom", async () => {
  const limits = { timeoutMs: 200 };
  const looping = { ...workspaceFor("javascript", "function wait() { for (;;); }"), limits };
  expect((await reproduce(looping, { hangs: true }, [call("wait()")])).verdicts).toEqual([true]);
  expect((await reproduce(looping, {}, [call("wait()")])).verdicts).toEqual([false]);

  const broken = workspaceFor("python", "import no_such_module");
  const error = { type: "ModuleNotFoundError", message: "No module named 'no_such_module'" };
  expect((await reproduce(broken, { error })).verdicts).toEqual([true]);
  expect(
    (await reproduce(broken, { error: { ...error, message: "No module named 'x'" } })).verdicts,
  ).toEqual([false]);
  expect(await reproduce(broken, {})).toMatchObject({ verdicts: [false], diagnosis: null });
});

it("runs the file as a program when nothing else shows the bug", async () => {
  const code = "function name(user) {\n  return user.profile.name;\n}\nconsole.log(name({}));";
  const error = { type: "TypeError", message: "Cannot read property 'name' of undefined" };
  const { attempts, diagnosis } = await reproduce(workspaceFor("javascript", code), { error });
  expect(attempts).toMatchObject([{ body: { form: "program" }, reproduces: true }]);
  expect(diagnosis).toMatchObject({ frame: { line: 2 }, pattern: "Missing value" });
});

it("gives an intermittent failure more tries", async () => {
  // The count is kept outside the workspace, which is put back after each try.
  const code = `import os
def flaky():
    with open("/tmp/tries", "a") as file:
        file.write(".")
    if os.path.getsize("/tmp/tries") % 2 == 0:
        raise KeyError("lost")`;
  const workspace = workspaceFor("python", code);
  const tests = [call("flaky()")];
  expect((await reproduce(workspace, { text: "It fails." }, tests)).verdicts).toEqual([false]);
  expect((await reproduce(workspace, { text: "It sometimes fails." }, tests)).verdicts).toEqual([
    true,
  ]);
});

it("takes the failing project tests that the report names, or all of them", async () => {
  const tests = `import unittest
from solution import average
class Average(unittest.TestCase):
    def test_half(self): self.assertEqual(average([1, 2]), 1.5)
    def test_empty(self): self.assertEqual(average([]), 0)
    def test_whole(self): self.assertEqual(average([2]), 2)`;
  const files = { ...AVERAGE.files, "test_average.py": tests };
  const project = { ...AVERAGE, files, testCommand: "python3 -m unittest" };
  expect((await reproduce(project, { text: "test_half fails" })).attempts).toMatchObject([
    { body: { form: "project", name: expect.stringContaining("test_half") }, reproduces: true },
  ]);
  expect((await reproduce(project, { text: "Tests fail." })).verdicts).toEqual([true, true]);
});

it("leaves out a project's tests that fail for reasons of their own", async () => {
  const tests = `import unittest
from solution import average
class Checks(unittest.TestCase):
    def test_average_half(self): self.assertEqual(average([1, 2]), 1.5)
    def test_average_sample(self): open("sample.csv")
    def test_licence(self): self.assertEqual("MIT", "ISC")`;
  const files = { ...AVERAGE.files, "test_all.py": tests };
  const project = { ...AVERAGE, files, testCommand: "python3 -m unittest" };
  const { attempts } = await reproduce(project, { text: "The average is rounded down." });
  expect(attempts.map(({ miss }) => miss?.kind)).toEqual([undefined, "set_up", "other"]);
});
