import { call, script } from "../checks/checking.ts";
import type { Dialect } from "./dialect.ts";

const SUMS = { form: "program", stdin: "1 2", prints: "3" } as const;

export const c: Dialect = {
  language: "c",
  code: `#include <stdio.h>
#include <stdlib.h>
#include <assert.h>
typedef struct { int x; } Point;
static int add(int a, int b) {
  while (a < 0) {}
  return a + b;
}
long sum(const int items[], size_t n) { long all = 0; while (n--) all += items[n]; return all; }
int last(int *items, int count) { return items[count]; }
void shout(char *text) { for (; *text; text++) *text -= 32; }
int *both(int value, int *returnSize) { int *pair = malloc(8); *pair = pair[1] = value; *returnSize = 2; return pair; }
int stale(void) {
  int *kept = calloc(1, sizeof *kept);
  free(kept);
  return *kept > 0 ? 0 : 1;
}
int at(int *place) { return *place; }
int odd(int n) { assert(n > 0); return n & 5; }
float half(float n) { return n / 2; }
const char *name(void) { return "a \\"é\\""; }
Point origin(void) { return (Point){0}; }
int leave(void) { exit(0); }
int log_it(void) { FILE *file = fopen("log.txt", "a"); fputs("x", file); return fclose(file); }
int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", add(a, b)); }
`,
  tests: [
    ["assertEqual(add(1, 2), 3);", "pass"],
    ["assert(add(1, 2) == 4);", "wrong: returns 3"],
    ['assertEqual(add("1", 2, 3), 3);', "crash: raises CompileError: the test: error: "],
    [call("add(1,"), "crash: raises CompileError"],
    [call("absent(1)", "1"), "crash: raises CompileError"],
    ["add(-1, 2);", "timeout"],
    ["assertEqual(sum((int[]){1, 2}, 2), 3);", "pass"],
    [call("sum([1, 2, 3])", "6"), "pass"],
    [call("sum([])", "0"), "pass"],
    [call('shout("ab")'), 'ran: leaves its arguments as "AB"'],
    [call('shout("ab")', '"AB"'), "pass"],
    [call("both(7)", "[7, 7]"), "pass"],
    ["assert(odd(5));", "pass"],
    ["assert(odd(2));", "wrong"],
    [call("half(0.2)", "0.1"), "pass"],
    [call("name()", '"a \\"é\\""'), "pass"],
    [call("origin()", "0"), "blocked"],
    [call("leave()", "0"), "crash: raises Exit"],
    [call("odd(0)"), "crash: raises AssertionError: n > 0"],
    [call("last([1, 2])"), "crash: raises stack-buffer-overflow: AddressSanitizer found"],
    [call("stale()"), "freed at solution.c:15. Without these checks, the program runs on"],
    [call("add(2147483647, 1)"), "crash: raises signed-integer-overflow"],
    [{ ...call("at(NULL)"), raises: "Error" }, "crash: raises null-pointer"],
    [script('assert(strcmp(name(), "b") == 0);'), "wrong: raises AssertionError: assert(strcmp("],
    [script("for (int i = 0; i < 3; i++)", "  assertEqual(add(i, 0), i);"), "pass"],
    [
      script(
        '#define NDEBUG\n#include <assert.h>\n#include "solution.c"\nint add(int, int);',
        "static int seen;\nvoid test_add(void) { assert(add(1, seen) == 2); }",
        "int main(void) {\n  test_add();\n}",
      ),
      "wrong",
    ],
    [script("int seen = 1;\nvoid test_add() { assert(add(1, seen) == 2); }"), "pass"],
    [script("int add(int a, int b) { return 9; }\nint main() { return add(1, 1) != 9; }"), "wrong"],
    [script("int main(int argc, char **argv) { assert(!origin().x); exit(0); }"), "pass"],
    [script("TEST(Sums, Add) { EXPECT_EQ(add(1, 1), 3); }"), "crash: raises CompileError"],
    [SUMS, "pass"],
    [{ form: "program", stdin: "2147483647 1" }, "crash: raises signed-integer-overflow"],
  ],
  invalid: "#include <stdio.h>\nint add(int a, int b) {\n  return a + c;\n}",
};

export const cpp: Dialect = {
  language: "c++",
  code: `#include <iostream>
#include <map>
#include <set>
#include <stdexcept>
#include <vector>
using namespace std;
int add(int a, int b) {
  while (a < 0) {}
  return a + b;
}
class Solution {
public:
  vector<int> twice(vector<int>& items) {
    if (items.empty()) throw invalid_argument("empty");
    return {items[0], items[0]};
  }
};
void clear(std::vector<vector<char>> &rows) { rows[0][0] = '.'; }
int past(const vector<int> &items) { return items[items.size()]; }
map<string, int> tally(string text) { return {{text, 1}}; }
set<int> unique_of(vector<int> items) { return {items.begin(), items.end()}; }
pair<bool, double> both(int items[], int n) { return {n > 0, *items / 2.0}; }
template <class T> T doubled(T value) { return value * 2; }
int deep(int n) { return n ? deep(n + 1) + 1 : 0; }
struct Stack { vector<int> items; void push(int n) { items.push_back(n); } int top() { return items.back(); } };
int main() { int a, b; cin >> a >> b; cout << add(a, b) << endl; }
`,
  tests: [
    ["assertEqual(add(1, 2), 3);", "pass"],
    ["assert(add(1, 2) == 4);", "wrong: returns 3"],
    ['assertEqual(add("1", 2), 3);', "crash: raises CompileError: the test: error: "],
    [call('doubled(string("a"))'), "crash: raises CompileError"],
    [call("add(1,"), "crash: raises CompileError"],
    ["add(-1, 2);", "timeout"],
    ["assertEqual(twice({4}), {4, 4});", "pass"],
    [call("twice([4])", "vector<int>{4, 5}"), "wrong: returns {4, 4}"],
    ["assertFails(twice({}));", "pass"],
    [{ ...call("twice({})"), raises: "std::logic_error" }, "pass"],
    [
      { ...call("twice({})"), raises: "std::out_of_range" },
      "crash: raises invalid_argument: empty",
    ],
    [call('clear([["a", "b"]])'), 'ran: leaves its arguments as {{".", "b"}}'],
    [call('tally("a")', '{{"a", 1}}'), "pass"],
    [call('tally("a")'), 'ran: returns {{"a", 1}}'],
    [call("unique_of({2, 1, 2})", "{2, 1}"), "pass"],
    [call("unique_of({})", "{}"), "pass"],
    [call("both({3})", "{true, 1.5}"), "pass"],
    [call("past({1})"), "crash: raises bad-container-access"],
    [call("deep(1)"), "crash: raises stack-overflow"],
    ["Stack s;\ns.push(4);\nassertEqual(s.top(), 4);", "pass"],
    [script("vector<int> v{1};\nassert(twice(v) == vector<int>{1, 1});"), "pass"],
    [script("int main() {\n  assertEqual(doubled(2), 5);\n}"), "wrong"],
    [SUMS, "pass"],
  ],
  invalid: "#include <string>\nint add(int a, int b) {\n  return a + c;\n}",
};
