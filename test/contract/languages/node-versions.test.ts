import { expect, test } from "vitest";
import { script, useChecks } from "../checks/checking.ts";

const { validate } = useChecks();

const loading = (name, source, how) =>
  script(
    `(await import("node:fs")).writeFileSync("${name}", ${JSON.stringify(source)});`,
    `assert.equal((${how}("./${name}")).One, 1);`,
  );

test("TypeScript that was not prepared runs, or is blocked where this Node cannot run it", async () => {
  const { statuses } = await validate("javascript", "export const zero = 0;", [
    loading("a.ts", "export const One: number = 1;", "await import"),
    loading("b.ts", "const One: number = 1; module.exports = { One };", "require"),
    loading("c.ts", "enum E { A, B }\nexport const One = E.B;", "await import"),
  ]);
  const transforms = process.allowedNodeEnvironmentFlags.has("--experimental-transform-types");
  expect(statuses).toEqual(["pass", "pass", transforms ? "pass" : "blocked"]);
});
