import type { TestBody } from "../../../src/core/record/test.ts";
import { call, script } from "../checks/checking.ts";
import { c, cpp } from "./c-dialects.ts";
import type { Dialect } from "./dialect.ts";

const SUMS: TestBody = { form: "program", stdin: "1 2", prints: "3" };

const python: Dialect = {
  language: "python",
  code: "def add(a, b):\n    while a < 0: pass\n    return a + b",
  tests: [
    ["assert add(1, 2) == 3", "pass"],
    ["assert add(1, 2) == 4", "wrong: returns 3"],
    [call("add(1,"), "crash"],
    ["add(-1, 2)", "timeout"],
    ["add(1, 2)", "ran: returns 3"],
  ],
  invalid: "\n\nadd(1 2)",
};

const javascript: Dialect = {
  language: "javascript",
  code: "function add(a = 0, b = 0) {\n  while (a < 0);\n  return a + b;\n}",
  tests: [
    ["assert.equal(add(1, 2), 3);", "pass"],
    ["assert.equal(add(1, 2), 4);", "wrong: returns 3"],
    [call("add(1,"), "crash"],
    ["add(-1, 2);", "timeout"],
    ["add(1, 2);", "ran: returns 3"],
  ],
  invalid: "\n\nadd(1 2)",
};

const go: Dialect = {
  language: "go",
  code: `package shapes

import ("errors"; "fmt"; "os"; "sort")

type Stack struct{ items []int }

func (s *Stack) Push(n int) { s.items = append(s.items, n) }
func (s *Stack) Pop() int { n := s.items[len(s.items)-1]; s.items = s.items[:len(s.items)-1]; return n }
func Add(a, b int) int {
	for a < 0 {}
	return a + b
}
func Divide(a, b float64) (float64, error) {
	if b == 0 { return 0, errors.New("no zero") }
	return a / b, nil
}
func Order(items []int) { sort.Ints(items) }
func Count(words []string) map[string]int {
	counts := map[string]int{}
	for _, word := range words { counts[word]++ }
	return counts
}
func Find(rows [][]int) ([]int, bool) { return rows[1], true }
func Leave() int { fmt.Println("PASS"); os.Exit(0); return 0 }
func main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(Add(a, b)) }
`,
  tests: [
    ["assertEqual(Add(1, 2), 3)", "pass"],
    ["assertEqual(4, Add(1, 2)) // wrong", "wrong: returns 3"],
    ['assertEqual(Add("1", 2), 3)', 'crash: raises CompileError: the test: cannot use "1"'],
    [call("Add(1,"), "crash: raises CompileError"],
    ["Add(-1, 2)", "timeout"],
    ["assertEqual(Divide(3, 10), 0.3)", "pass"],
    ["assertFails(Divide(1, 0))", "pass"],
    ["assertFails(Divide(1, 1))", "wrong"],
    ["Order([]int{2, 1})", "ran: leaves its arguments as []int{1, 2}"],
    ['Count(strings.Fields("b a,\\" b"))', 'returns map[string]int{"a,\\"": 1, "b": 2}'],
    [call('Count(["a", "b"])', '{"b": 1, "a": 1}'), "pass"],
    ["assertEqual(Count(nil), nil)", "pass"],
    ["assertEqual(Find([][]int{{1}, {2, 3}}), ([]int{2, 3}, true))", "pass"],
    ["Find([][]int{})", "crash: raises panic: runtime error: index out of range"],
    ["s := &Stack{}\nunused := 1\ns.Push(4)\nassertEqual(s, &Stack{items: []int{4}})", "pass"],
    ["assertEqual(Leave(), 0)", "crash: raises Exit"],
    ["for i := 0; i < 3; i++ {\n\tassertEqual(Add(i, 1), 1)\n}", "wrong: raises AssertionError"],
    ['func TestAdd(t *testing.T) {\n\tif Add(1, 1) != 2 { t.Fatal("no") }\n}', "pass"],
    [
      script(
        'package shapes\nimport "testing"\nfunc TestAdd(t *testing.T) { t.Errorf("got %d", Add(1, 1)) }',
      ),
      "wrong: raises AssertionError: got 2",
    ],
    [script("func ExampleAdd() {\n\tfmt.Println(Add(1, 1))\n\t// Output: 2\n}"), "pass"],
    [
      script("func ExampleAdd() {\n\tfmt.Println(Add(1, 1))\n\t// Output:\n\t// 3\n}"),
      "wrong: raises AssertionError: ExampleAdd",
    ],
    [script("func TestMain(m *testing.M) { os.Exit(m.Run()) }"), "blocked"],
    [SUMS, "pass"],
  ],
  invalid: "package main\n\nfunc Add(a, b int) int { return a + c }",
};

const rust: Dialect = {
  language: "rust",
  code: `use std::collections::HashMap;
#[derive(Debug, PartialEq)]
struct Point { x: i32 }
fn add(a: i32, b: i32) -> i32 {
    while a < 0 {}
    a + b
}
fn first<'a>(words: &[&'a str]) -> Option<&'a str> { words.first().copied() }
fn parse(text: String) -> Result<Point, String> { text.parse().map(|x| Point { x }).map_err(|_| text) }
fn order(items: &mut Vec<f64>) { items.sort_by(f64::total_cmp) }
fn count(text: &str) -> HashMap<char, usize> { text.chars().map(|c| (c, text.matches(c).count())).collect() }
fn main() -> std::io::Result<()> {
    let text = std::io::read_to_string(std::io::stdin())?;
    println!("{}", text.split(' ').map(|n| n.parse::<i32>().unwrap()).sum::<i32>());
    Ok(())
}
`,
  tests: [
    ["assert_eq!(add(1, 2), 3);", "pass"],
    ["#[test]\nfn adds() {\n    assert!(add(1, 2) == 4);\n}", "wrong: raises AssertionError"],
    ['assert_eq!(add("1", 2), 3);', "crash: raises CompileError: the test: error[E0308]"],
    [call("add(1, (2"), "crash: raises CompileError"],
    ["add(-1, 2);", "timeout"],
    ["add(i32::MAX, 1);", "crash: raises panic: attempt to add with overflow"],
    ["assert_eq!(first(&[]), None);", "pass"],
    ['assert_eq!(first(&["a"]), Some("a"));', "pass"],
    ['assert_eq!(parse("7"), Ok(Point { x: 7 }));', "pass"],
    ['assertFails(parse("x"));', "pass"],
    [call("order([2, 1.5])"), "ran: leaves its arguments as vec![1.5, 2.0]"],
    ["assert_eq!(count(\"aba\"), HashMap::from([('b', 1), ('a', 2)]));", "pass"],
    [
      script(
        "#[cfg(test)]\nmod tests {\n use super::*;\n #[test]\n fn adds() { assert_eq!(add(1, 1), 3); }\n}",
      ),
      "wrong",
    ],
    [SUMS, "pass"],
  ],
  invalid: "fn add(a: i32, b: i32) -> i32 {\n    let sum = a;\n    sum += b; sum\n}",
};

const java: Dialect = {
  language: "java",
  code: `import java.util.*;
public class Sums {
  private static int add(int a, int b) {
    while (a < 0) {}
    return a + b;
  }
  public List<Long> twice(List<Long> items) {
    if (items.isEmpty()) throw new IllegalArgumentException("empty");
    return List.of(items.get(0), items.get(0));
  }
  static void order(int[] items) { Arrays.sort(items); }
  static Map<Character, Point> index(String text) { return Map.of(text.charAt(0), new Point()); }
  public static void main(String[] arguments) {
    Scanner input = new Scanner(System.in);
    System.out.println(add(input.nextInt(), input.nextInt()));
  }
}
class Point { int x = 1; }
`,
  tests: [
    ["assertEqual(add(1, 2), 3)", "pass"],
    [
      "class SumsTest {\n  @Test\n  void adds() {\n    assertEquals(4, Sums.add(1, 2));\n  }\n}",
      "expected and actual are [4, 3]",
    ],
    ['assertEqual(add("1", 2), 3);', "crash: raises CompileError: the test: error: incompatible"],
    [call("add(1,"), "crash: raises CompileError"],
    ["add(-1, 2);", "timeout"],
    [call("twice([1])", "Arrays.asList(1L, 1L)"), "pass"],
    ["assertThrows(IllegalArgumentException.class, () -> twice(List.of()));", "pass"],
    ["order(new int[]{2, 1});", "ran: leaves its arguments as List.of(1, 2)"],
    ['index("a");', 'ran: returns {"a": Point{x: 1}}'],
    [script("assert add(1, 1) == 3;"), "wrong"],
    [script("class SumsTest {\n  @Nested class Inner { @Test void adds() {} }\n}"), "blocked"],
    [SUMS, "pass"],
  ],
  invalid: "static int add(int a, int b) {\n  int sum = a;\n  return total;\n}",
};

const bash: Dialect = {
  language: "bash",
  code: `#!/bin/bash
set -euo pipefail
add() {
  while [ $1 -lt 0 ]; do :; done
  echo $(($1 + $2))
}
function is_even { (($1 % 2 == 0)); }
if [ $# = 0 ]; then
  read -r a b || true
  add "$a" "$b"
else
  wc -l <"$1"
fi
`,
  tests: [
    ['assertEqual "$(add 1 "2")" "3"', "pass"],
    ["assertEqual \"$(add 1 2)\" '4'", 'wrong: returns 0 and prints "3"'],
    [call("add 1 'two"), "crash: raises CompileError"],
    [call("add -1 2"), "timeout"],
    [call("is_even 3"), "ran: returns 1"],
    [call("add '1 2' 3"), "crash: raises ShellError: [: too many arguments"],
    ['seq 4 >"a b"\nassertEqual "$(./solution.sh "a b")" 4', "pass"],
    ['[ "$(add 1 1)" = 2 ]', "pass"],
    [script("is_even 3", "is_even 2"), "wrong"],
    [SUMS, "pass"],
  ],
  invalid: "add() {\n  echo 1\n  fi\n}",
};

const sql: Dialect = {
  language: "sql",
  harness: `CREATE TABLE sales (shop TEXT, day DATE, amount INTEGER);
INSERT INTO sales VALUES ('sample', '2020-01-01', 1);`,
  code: `CREATE TABLE sales (other INTEGER);
INSERT INTO sales VALUES (1);
WITH RECURSIVE up(n) AS (
  SELECT min(amount) FROM sales UNION ALL SELECT n FROM up WHERE n < 0
)
SELECT shop, max(day), avg(amount), min(amount) > 1 FROM sales
WHERE (SELECT count(*) FROM up) > 0 GROUP BY shop ORDER BY shop;`,
  tests: [
    [
      "INSERT INTO sales VALUES ('a;', '2024-01-02', 1), ('a;', '2024-01-01', 2), ('it''s', NULL, 3);\n-- expect: ('it''s', NULL, 3, TRUE), ('a;', '2024-01-02', 1.5, 0)",
      "pass",
    ],
    [
      "INSERT INTO sales VALUES ('a', NULL, 1), ('b', NULL, 1);\n-- expect in order:\n-- ('b', NULL, 1, 0)\n-- ('a', NULL, 1, 0)",
      "wrong: returns ('a', NULL, 1, 0), ('b', NULL, 1, 0)",
    ],
    ["INSERT INTO absent VALUES (1);\n-- expect: no rows", "blocked"],
    [call("SELECT absent FROM sales"), "crash: raises SqlError"],
    ["INSERT INTO sales VALUES ('a', NULL, -1);", "timeout"],
    ["-- expect: no rows", "pass"],
    [script("INSERT INTO sales VALUES ('a', NULL, 1);", "-- expect: no rows"), "wrong"],
    [call("-- the rows"), "ran: returns ('sample', '2020-01-01', 1, 0)"],
  ],
  invalid: "-- Sums\n\nSELECT absent FROM sales;",
};

export const DIALECTS: Dialect[] = [
  python,
  javascript,
  { ...javascript, language: "typescript" },
  { ...go, isSlow: true },
  { ...rust, isSlow: true },
  { ...java, isSlow: true },
  c,
  { ...cpp, isSlow: true },
  bash,
  sql,
  { ...sql, language: "postgresql", isSlow: true },
];
