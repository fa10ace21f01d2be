import { expect, test } from "vitest";
import { swallowsError } from "../../../../src/core/source/swallowing.ts";

const PYTHON = "def mean(xs):\n    return sum(xs) / len(xs)\n";
const handled = (handler: string) =>
  `def mean(xs):\n    try:\n        return sum(xs) / len(xs)\n    except Exception as error:\n        ${handler}\n`;

test.each([
  [handled("pass"), true],
  [handled("return None"), true],
  [`import logging\n${handled("logging.error(error)\n        return")}`, true],
  ["def mean(xs):\n    with suppress(Exception):\n        return sum(xs) / len(xs)\n", true],
  [handled("return 0.0"), false],
  [handled('raise ValueError("empty")'), false],
  [handled("pass").replace("len(xs)", "max(len(xs), 1)"), false],
  ["def mean(xs):\n    if not xs:\n        return None\n    return sum(xs) / len(xs)\n", false],
  [PYTHON, false],
])("Python %j: %s", (after, wanted) => {
  expect(swallowsError("python", PYTHON, after)).toBe(wanted);
});

const SCRIPT = "function name(user) {\n  const first = load(user.name);\n  return first;\n}";

test.each([
  ["function name(user) { try { const first = load(user.name); return first; } catch {} }", true],
  [
    "function name(user) { let first; try { first = load(user.name); } catch (e) { console.error(e); } return first; }",
    true,
  ],
  [
    "function name(user) { const first = load(user.name).catch(() => undefined); return first; }",
    true,
  ],
  [
    "function name(user) { try { const first = load(user.name); return first; } catch (e) { throw e; } }",
    false,
  ],
  ["function name(user) { try { const first = load(user?.name); return first; } catch {} }", false],
])("JavaScript %j: %s", (after, wanted) => {
  expect(swallowsError("javascript", SCRIPT, after)).toBe(wanted);
});
