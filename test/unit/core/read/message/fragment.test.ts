import { expect, test } from "vitest";
import { asPasted } from "../../../../../src/core/source/as-pasted.ts";
import { readIntake } from "../../../../../src/core/read/message/read-intake.ts";

const intakeOf = (words: string, tag: string, code: string) =>
  readIntake({ task: `${words}\n\`\`\`${tag}\n${code}\n\`\`\`` });

test.each([
  ["python", "def total(id):\n    return sum(db.prices(id)) * RATE", ["db", "RATE"]],
  ["python", "@app.route('/')\ndef home(user: User):\n    return user", ["app", "User"]],
  ["python", "def f(xs):\n    import os.path\n    if (n := len(xs)): return [os, n]", undefined],
  ["python", "def f(xs):\n    return xs\nprint(f(data))", undefined],
  ["python", "def f(total):\n    return totla", undefined],
  ["python", "from math import *\ndef f(x):\n    return sqrt(x)", undefined],
  ["js", "function f(id) {\n  return Math.max(cache[id], process.pid);\n}", ["cache"]],
  ["js", "function f() {\n  return document.querySelector('a').href;\n}", ["document"]],
  ["jsx", "function A() {\n  return <B>{useState(0)}</B>;\n}", ["B", "useState"]],
])("what %s %j lacks is %j", (tag, code, missing) => {
  expect(intakeOf("Fix this.", tag, code).fragment?.missing).toEqual(missing);
});

test("a name that the reported error is about is the bug, and is not missing", () => {
  const words = "I get NameError: name 'math' is not defined";
  const { fragment } = intakeOf(words, "python", "def f(x):\n    return math.sqrt(x) * RATE");
  expect(fragment?.missing).toEqual(["RATE"]);
});

test.each([
  ["python", "    def total(self):\n\n        return sum(self.items)", "self"],
  ["ts", "\tprivate async size(): Promise<number> {\n\t\treturn this.items.length;\n\t}", "this"],
])("a %s method runs as a function, and goes back as it was pasted", (tag, code, receiver) => {
  const { fragment, files, mainFile } = intakeOf("Fix this.", tag, code);
  expect(files[mainFile]).toMatch(/^(def|async function) /);
  expect(fragment?.missing).toEqual([receiver]);
  expect(fragment && asPasted(files[mainFile] ?? "", fragment)).toBe(`${code}\n`);
});

test.each([
  ["python", "def f(rows):\n    return pd.DataFrame(rows)", ["pandas"]],
  ["js", "function f() {\n  return localStorage.getItem('a');\n}", ["jsdom"]],
  ["js", "function f(window, document) {\n  return window.length + document.title;\n}", []],
  ["js", "const f = () => useState(0);", expect.arrayContaining(["jsdom", "react-dom"])],
])("%s %j needs %j", (tag, code, packages) => {
  expect(intakeOf("Fix this.", tag, code).packages).toEqual(packages);
});
