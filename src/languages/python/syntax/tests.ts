import { indent } from "../../../core/source/lines.ts";
import { stagingOf } from "../../../core/source/staging.ts";
import { stemOf } from "../../../core/source/test-paths.ts";
import type { Tests } from "../../analysis.ts";
import { outlinePython } from "./outline.ts";
import { definesTests, pytestFile } from "./pytest-file.ts";
import { pythonSteps, withoutBrokenLines } from "./test-steps.ts";

function withFrameworkImports(source: string): string {
  const statements = outlinePython(source);
  const lacks = (name: string): boolean =>
    statements.some(({ uses }) => uses.includes(name)) &&
    !statements.some(({ names }) => names.includes(name));
  const hasSelf = lacks("self") && /\bself\.assert/.test(source);
  const added = [
    ...["pytest", "unittest", "math", "asyncio"]
      .filter((name) => lacks(name) || (name === "unittest" && hasSelf))
      .map((name) => `import ${name}`),
    ...["approx", "raises"].filter(lacks).map((name) => `from pytest import ${name}`),
    ...(hasSelf ? ["self = unittest.TestCase()"] : []),
  ];
  return [...added, source].join("\n");
}

export const tests: Tests = {
  steps: pythonSteps,
  withoutBrokenLines,
  withFrameworkImports,
  definesTests,
  ignoringError: (expression) => `try:\n${indent(expression, "    ")}\nexcept Exception:\n    pass`,
  handlingOf: ({ name, definitions, code, words }) => ({
    awaits:
      definitions.length > 0
        ? definitions.some((text) => text.includes(`async def ${name}(`))
        : /\basync|\bcoroutine|\bawait/i.test(words),
    isArray: /\b(?:numpy|pandas)\b/i.test([words, ...code].join("\n")),
  }),
  filePath: (mainFile) =>
    `test_${stemOf(mainFile.replace(/\/__init__\.py$/, ".py")).replaceAll("-", "_")}.py`,
  file: (bodies, options, text) => pytestFile(bodies, options, stagingOf(text, options)),
};
