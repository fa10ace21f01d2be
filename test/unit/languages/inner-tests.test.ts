import { expect, test } from "vitest";
import { withDoctestsOf } from "../../../src/languages/python/syntax/doctests.ts";
import { withTestsOf } from "../../../src/languages/rust/syntax/inner-tests.ts";

const python = (doc: string, result: string): string =>
  `class A:\n    def f(self):\n${doc && `        """\n        >>> A().f()\n        ${doc}\n        """\n`}        return ${result}\n`;
const rust = (doc: string, result: string, expected: string): string =>
  `/// \`\`\`\n/// assert_eq!(m::f(), ${doc});\n/// \`\`\`\npub fn f() -> i32 { g() }\n` +
  `#[cfg(test)]\nmod tests {\n    #[test]\n    fn t() { assert_eq!(super::f(), ${expected}); }\n}\n` +
  `fn g() -> i32 { ${result} }\n`;

test("new Python code gets its old doctest, whether that was rewritten or removed", () => {
  expect(withDoctestsOf(python("2", "2"), python("1", "1"))).toBe(python("1", "2"));
  expect(withDoctestsOf(python("", "2"), python("1", "1"))).toBe(python("1", "2"));
  expect(withDoctestsOf(python("2", "2"), python("", "1"))).not.toContain(">>>");
});

test("a docstring whose prose alone differs, or whose function is new, stays", () => {
  const reworded = python("1", "2").replace('"""', '"""One.\n');
  expect(withDoctestsOf(reworded, python("1", "1"))).toBe(reworded);
  const renamed = python("2", "2").replace("class A", "class B");
  expect(withDoctestsOf(renamed, python("1", "1"))).toBe(renamed);
});

test("new Rust code gets its old doc tests and test module, and keeps the code after that module", () => {
  const mixed = withTestsOf(rust("2", "2", "2"), rust("1", "1", "1"));
  expect(mixed.match(/f\(\), \d|\{ \d \}/g)).toEqual(["f(), 1", "{ 2 }", "f(), 1"]);
  expect(withTestsOf(rust("1", "2", "1"), rust("1", "1", "1"))).toBe(rust("1", "2", "1"));
});

test("a Rust test module is known under a condition of several parts", () => {
  const old = rust("1", "1", "1").replace("cfg(test)", 'cfg(all(test, feature = "std"))');
  expect(withTestsOf(old, rust("1", "1", "2")).match(/mod tests/g)).toHaveLength(1);
  expect(withTestsOf(rust("1", "1", "2"), old)).toContain("cfg(all(test");
});
