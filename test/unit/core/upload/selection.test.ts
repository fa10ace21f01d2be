import { expect, test } from "vitest";
import { select } from "../../../../src/core/upload/selection.ts";

test("a tool's own .gitignore ignores nothing beside its folder", async () => {
  const entries = ["calc.py", ".venv/.gitignore", ".pytest_cache/.gitignore"].map((path) => ({
    path,
    kind: "file",
    bytes: 2,
    read: async () => Buffer.from("*\n"),
  }));
  const { kept, leftOut } = await select({ origin: "files", entries: () => entries });
  expect([...kept.values()]).toEqual(["calc.py"]);
  expect(leftOut.map(({ path }) => path)).toEqual([".venv/", ".pytest_cache/"]);
});
