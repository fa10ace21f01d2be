import { expect, test } from "vitest";
import { differenceFrom } from "../../../../src/checks/reproduce/same-error.ts";
import { isAboutLack, lackIn } from "../../../../src/checks/reproduce/set-up.ts";
import { readSymptom } from "../../../../src/core/read/message/symptom.ts";

const NO_CODE = { language: "text", mainFile: "", files: {} };

function errorIn(text: string): { type: string; message: string } {
  const [type = "", ...rest] = text.split(": ");
  return { type, message: rest.join(": ") };
}

test.each([
  [
    "ZeroDivisionError: integer division or modulo by zero",
    "ZeroDivisionError: division by zero",
    true,
  ],
  [
    "ValueError: need more than 1 value to unpack",
    "ValueError: not enough values to unpack (expected 2, got 1)",
    true,
  ],
  [
    "ValueError: too many values to unpack",
    "ValueError: not enough values to unpack (expected 2, got 1)",
    false,
  ],
  ["ValueError: expected a nonnegative input", "ValueError: math domain error", true],
  ["ValueError: math domain error", "ValueError: could not convert string to float: 'a'", false],
  ["IndexError: string index out of range", "IndexError: list index out of range", false],
  [
    "AttributeError: 'NoneType' object has no attribute 'x'",
    "AttributeError: 'str' object has no attribute 'x'",
    false,
  ],
  ["NameError: global name 'totl' is not defined", "NameError: name 'totl' is not defined", true],
  ["ReferenceError: Can't find variable: totl", "ReferenceError: totl is not defined", true],
  ["ReferenceError: Can't find variable: totl", "ReferenceError: cnt is not defined", false],
  [
    "TypeError: Cannot read property 'id' of null",
    "TypeError: Cannot read properties of null (reading 'id')",
    true,
  ],
  [
    "TypeError: Cannot read property 'id' of null",
    "TypeError: Cannot read properties of undefined (reading 'id')",
    false,
  ],
  [
    "SyntaxError: JSON.parse: unexpected character at line 1",
    'SyntaxError: "undefined" is not valid JSON',
    true,
  ],
  [
    "panic: runtime error: index out of range\n\ngoroutine 1 [running]:",
    "panic: runtime error: index out of range [1] with length 0",
    true,
  ],
  [
    "panic: runtime error: index out of range",
    "panic: runtime error: integer divide by zero",
    false,
  ],
  [
    "thread 'main' panicked at 'attempt to add with overflow', src\\main.rs:7:3",
    "panic: attempt to add with overflow",
    true,
  ],
  [
    "thread 'main' panicked at src/main.rs:3:5:\nattempt to divide by zero",
    "panic: attempt to add with overflow",
    false,
  ],
  [
    'Exception in thread "main" java.lang.StringIndexOutOfBoundsException: String index out of range: 0',
    "StringIndexOutOfBoundsException: Index 0 out of bounds for length 0",
    true,
  ],
  [
    'Exception in thread "main" java.lang.NullPointerException',
    "ArithmeticException: / by zero",
    false,
  ],
])("%j against %j", (report, raised, isSame) => {
  const { error } = readSymptom(report, NO_CODE);
  const { type, message } = errorIn(raised);
  const seen = { types: [type], message, line: "", deliberate: false, placing: "unknown" as const };
  expect(error && differenceFrom(error, seen) === undefined).toBe(isSame);
});

test.each([
  ["Error: ENOENT: no such file or directory, open 'a.json'", "file a.json"],
  ["panic: open a.json: no such file or directory", "file a.json"],
  ["FileNotFoundException: a.json (No such file or directory)", "file a.json"],
  ["Error: spawnSync convert ENOENT", "command convert"],
  ["ShellError: API_URL: unbound variable", "environment variable API_URL"],
  ["TypeError: Cannot read properties of null (reading 'useState')", "render "],
  ["TypeError: Cannot read properties of null (reading 'user')", undefined],
  ["LookupError: user not found", undefined],
  ["Error: user: not found", undefined],
])("%s lacks %s", (text, wanted) => {
  const lack = lackIn(errorIn(text), "");
  expect(lack && `${lack.nouns[0]} ${lack.name ?? ""}`).toBe(wanted);
});

test.each([
  ["It crashes when a.json doesn't exist.", true],
  ["With no config file it fails.", true],
  ["The last line of the file is missing.", false],
])("a report is about an absent file: %s", (words, isAbout) => {
  expect(isAboutLack(words, { nouns: ["file"], name: "a.json" })).toBe(isAbout);
});
