import { expect, it } from "vitest";
import type { Code } from "../../../src/languages/language.ts";
import { RUNNERS } from "../../../src/languages/runners.ts";

function signatures(language: string, source: string): string[] {
  return (RUNNERS.get(language)?.signatures(source) ?? []).map((each) => {
    const parameters = each.parameters?.map(({ name, type }) => `${name}: ${type}`).join(", ");
    return `${each.name}(${parameters ?? "method"})${each.returnsValue ? "" : " void"}`;
  });
}

/** The file that a script is compiled as. */
function compiled(language: string, mainFile: string, main: string, source: string): string {
  const code: Code = {
    mainFile,
    sources: { [mainFile]: main },
    bodies: [{ form: "script", source }],
    coverage: false,
    hasProgramTests: false,
    timeoutMs: 1000,
    fresh: false,
  };
  const files = Object.entries(RUNNERS.get(language)?.runner(code).files ?? {});
  return files.find(([path]) => /jury_?test_?0/i.test(path))?.[1] ?? "";
}

it.each([
  [
    "go",
    "package a\nfunc (s *S) Pop() int { return 1 }\nfunc Add(a, b int,\n\tm map[string][]int) (int, error) { return 0, nil }\nfunc Do[T any](f func(int) T) {}",
    ["Pop(method)", "Add(a: int, b: int, m: map[string][]int)", "Do(f: func(int) T) void"],
  ],
  [
    "rust",
    "impl S { fn pop(&mut self) -> i32 { 1 } }\n// fn no() {}\nfn sort<T: Fn(i32) -> i32>(mut items: &mut Vec<f64>, by: T) {}",
    ["pop(method)", "sort(items: &mut Vec<f64>, by: T) void"],
  ],
  [
    "java",
    "static List<Long> twice(final List<Long> a, int b[]) { return a; }\nvoid order(int[] items) throws E {}",
    ["twice(a: List<Long>, b: int[])", "order(items: int[]) void"],
  ],
  ["bash", "add() { echo 1; }", []],
])("reads the signatures of %s", (language, source, wanted) => {
  expect(signatures(language, source)).toEqual(wanted);
});

it("keeps Go's unused variables, and gives a test file's names to it alone", () => {
  const steps = compiled("go", "a.go", "", "a, _ := f()\nvar b int\nfor i := range a { c := i }");
  expect(steps.match(/^_ = \w+/gm)).toEqual(["_ = a", "_ = b"]);
  const file = "package a\ntype row struct{}\nvar rows []row\nfunc TestA(t *testing.T) {}";
  expect(compiled("go", "a.go", "", file)).toMatch(/var rows_0 \[\]row_0[^]*"TestA", TestA_0/);
});

it("calls each of Rust's tests that is not ignored", () => {
  const tests = ["#[test]\nfn a() {}", "#[test] #[ignore] fn b() {}", "fn c() {}"];
  const source = `#[cfg(test)]\nmod tests {\n${tests.join("\n")}\n#[test]\nfn d() -> Result<(), E> { Ok(()) }\n}`;
  expect(compiled("rust", "a.rs", "", source).match(/^\w\(\).*;$/gm)).toEqual([
    "a();",
    "d().unwrap();",
  ]);
});

it("calls Java's methods through their class", () => {
  const main = "class A {\n  static int a() { return 1; }\n  int b() { if (true) {} return 2; }\n}";
  expect(compiled("java", "A.java", main, "if (a() == b()) c();")).toContain(
    "if (A.a() == new A().b()) c();",
  );
  expect(compiled("java", "A.java", "int a() { return 1; }", "a();")).toContain(
    "new Solution().a();",
  );
});
