import { expect, test } from "vitest";
import { definitions, importedModules, parses } from "../../../../src/core/source/definitions.ts";

const spans = (path: string, source: string) =>
  definitions(path, source).map(
    ({ name, startLine, endLine }) => `${name} ${startLine}-${endLine}`,
  );

test("Python spans take in decorators and leave out the comments after a block", () => {
  const source =
    '@cache\ndef f(a):\n    return """\ndef fake(): pass\n"""\n\n# note\nclass Größe:\n    async def m(self):\n        pass\n\n    # end\nx = 1';
  expect(spans("a.py", source)).toEqual(["f 1-5", "Größe 8-10", "Größe.m 9-10"]);
});

test("TypeScript spans hold though types are compiled away", () => {
  const source =
    "interface A {\n  a: 1;\n}\nexport const f = <T,>(a: T): T => {\n  return a;\n};\nclass B {\n  private m(): void {}\n}";
  expect(spans("a.ts", source)).toEqual(["f 4-6", "B 7-9", "B.m 8-8"]);
});

test("CommonJS, prototypes and JSX", () => {
  const source =
    "exports.f = function () {};\nA.prototype.m = () => 1;\nfunction View() {\n  return <p>hi</p>;\n}";
  expect(spans("a.jsx", source)).toEqual(["f 1-1", "A.m 2-2", "View 3-5"]);
});

test("the definitions around a broken one are still found", () => {
  const source = "function a() {}\nfunction b() {\n  return (1;\n}\nfunction c() {\n}\n";
  expect(spans("a.js", source)).toEqual(["a 1-1", "b 2-4", "c 5-6"]);
});

test("Go functions and methods", () => {
  const source =
    "package a\n\nfunc F() int { return 1 }\n\nfunc (s *Stack[T]) Pop(\n\tn int,\n) T {\n\tif n > 0 {\n\t}\n}\n";
  expect(spans("a.go", source)).toEqual(["F 3-3", "Stack.Pop 5-10"]);
  expect(spans("notes.txt", source)).toEqual([]);
});

test.each([
  ["python", "def f():\n    yield\n", true],
  ["python", "x = 4./2", true],
  ["python", "for x in *a, b: pass", true],
  ["python", "match x:\n    case Point():\n        pass", true],
  ["python", "def f(:\n    pass", false],
  ["javascript", "import a from 'a'; module.exports = await a;", true],
  ["javascript", "let a: number = 1", false],
  ["typescript", "let a: number = 1", true],
  ["typescript", "function f( {", false],
])("%s: %j parses: %s", (language, source, wanted) => {
  expect(parses(language, source)).toBe(wanted);
});

test("imports are found at any depth, and not in strings", () => {
  const python = 'import a.b as c, d\ndef f():\n    from .x import y\n"import z"';
  expect(importedModules("python", python)).toEqual(["a.b", "d", ".x"]);
  const script = 'import a from "a"; const f = () => require("b"); import("c"); "require(`d`)"';
  expect(importedModules("typescript", script)).toEqual(["a", "b", "c"]);
});

test("Go's methods go by their receivers, and a literal hides no function", () => {
  const source =
    "package a\n\nvar s = `\nfunc fake() {}\n`\n\nfunc (s *Stack[T]) Pop() T {\n\treturn s.top\n}\n\nfunc Größe() {}";
  expect(spans("a.go", source)).toEqual(["Stack.Pop 7-9", "Größe 11-11"]);
  expect(spans("a.go", "func a() {\n\tx := := 1\n}\nfunc b() int {")).toEqual(["a 1-3", "b 4-4"]);
});

test("Rust's spans take in attributes, and a trait's methods are not the type's", () => {
  const source =
    "impl<'a, T: Into<u8>> View<'a, T> {\n    #[inline]\n    pub(in crate::a) fn get(&'a self) {}\n}\nimpl Drop for View {\n    fn drop(&mut self) {}\n}\npub extern \"C\" fn f() {}";
  expect(spans("a.rs", source)).toEqual(["View 1-4", "View.get 2-3", "f 8-8"]);
  expect(spans("a.rs", "#![allow(unused)]\nfn f() { let = }")).toEqual(["f 2-2"]);
});

test("Java's functions are found in their class or without one, and a statement is none", () => {
  const source =
    "class Box {\n  Box() {}\n  <T> Map<T, int[]> all(T a)\n      throws Exception {}\n}\nstatic int f(int a) {\n  return a;\n}\nassertEqual(f(1), 1);\nif (f(1) > 0) {}";
  expect(spans("A.java", source)).toEqual(["Box 1-5", "Box.Box 2-2", "Box.all 3-4", "f 6-8"]);
});
