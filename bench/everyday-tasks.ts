export interface EverydayTask {
  name: string;
  language: string;
  /** Typed into the page. */
  message: string;
  /** Decides whether the verdict's code is in fact right. The jury never sees it. */
  hidden: string;
}

/** Ten requests in the shapes that people write them. Model-written, and fixed before any was run. */
export const EVERYDAY_TASKS: EverydayTask[] = [
  {
    name: "prose",
    language: "python",
    message:
      'Write a Python function is_palindrome(text) that ignores case, spaces and punctuation. is_palindrome("Never odd or even") gives True and is_palindrome("hello") gives False.',
    hidden: `assert is_palindrome("A man, a plan, a canal: Panama!")
assert is_palindrome("")
assert is_palindrome("12321")
assert not is_palindrome("12a")`,
  },
  {
    name: "doctests",
    language: "python",
    message: `def dedupe(items: list) -> list:
    """Remove duplicates, keeping the first of each in its place.

    >>> dedupe([3, 1, 3, 2, 1])
    [3, 1, 2]
    >>> dedupe([])
    []
    """`,
    hidden: `assert dedupe(["b", "a", "b"]) == ["b", "a"]
assert dedupe([5, 5, 5]) == [5]
assert dedupe([9, 8, 7, 8, 100, 9]) == [9, 8, 7, 100]`,
  },
  {
    name: "assertions",
    language: "python",
    message: `I need a run-length encoder that passes these:

assert encode("aaabcc") == "a3b1c2"
assert encode("z") == "z1"
assert encode("") == ""`,
    hidden: `assert encode("aabbaa") == "a2b2a2"
assert encode("abc") == "a1b1c1"
assert encode("x" * 12) == "x12"`,
  },
  {
    name: "class",
    language: "python",
    message: `Write a Python class Account with deposit(amount), withdraw(amount) and a balance attribute that starts at 0. Withdrawing more than the balance raises ValueError.

>>> account = Account()
>>> account.deposit(50)
>>> account.withdraw(20)
>>> account.balance
30`,
    hidden: `a, b = Account(), Account()
a.deposit(10)
a.withdraw(10)
assert a.balance == 0 and b.balance == 0
try:
    a.withdraw(1)
except ValueError:
    assert a.balance == 0
else:
    assert False`,
  },
  {
    name: "stdin",
    language: "python",
    message: `Write a Python script that reads one line of space-separated integers from stdin and prints the largest minus the smallest.

Input:
4 9 1 7
Output:
8`,
    hidden: `import subprocess, sys
def run(text):
    return subprocess.run([sys.executable, "solution.py"], input=text, capture_output=True, text=True).stdout.strip()
assert run("5\\n") == "0"
assert run("-3 10 2\\n") == "13"`,
  },
  {
    name: "no name",
    language: "python",
    message: "I need a Python function that turns a number of seconds into a string like HH:MM:SS.",
    hidden: `import inspect, solution
convert = [f for f in vars(solution).values() if inspect.isfunction(f) and f.__module__ == "solution"][-1]
assert convert(3661) == "01:01:01"
assert convert(0) == "00:00:00"
assert convert(86399) == "23:59:59"`,
  },
  {
    name: "arrays",
    language: "javascript",
    message:
      "JavaScript: chunk(array, size) splits an array into pieces of that size. chunk([1, 2, 3, 4, 5], 2) should return [[1, 2], [3, 4], [5]].",
    hidden: `assert.deepStrictEqual(chunk([], 3), []);
assert.deepStrictEqual(chunk([1, 2], 5), [[1, 2]]);
assert.deepStrictEqual(chunk([1, 2, 3], 1), [[1], [2], [3]]);`,
  },
  {
    name: "async",
    language: "javascript",
    message: `Write an async JavaScript function sumAll(promises) that waits for an array of promises of numbers and returns their sum.

assert.strictEqual(await sumAll([Promise.resolve(1), Promise.resolve(2)]), 3);`,
    hidden: `assert.strictEqual(await sumAll([]), 0);
assert.strictEqual(await sumAll([new Promise((done) => setTimeout(done, 5, 4)), Promise.resolve(-1)]), 3);`,
  },
  {
    name: "types",
    language: "typescript",
    message: `In TypeScript, write slugify(title: string): string for blog URLs: lower case, with words joined by single hyphens and no punctuation.

slugify("Hello, World!") => "hello-world"
slugify("  Two   spaces ") => "two-spaces"`,
    hidden: `assert.strictEqual(slugify("Top 10 Tips"), "top-10-tips");
assert.strictEqual(slugify("Why? Because."), "why-because");
assert.strictEqual(slugify("one"), "one");`,
  },
  {
    name: "intervals",
    language: "python",
    message:
      "merge_intervals(intervals) should merge overlapping intervals, in Python. For example merge_intervals([[1, 3], [2, 6], [8, 10]]) returns [[1, 6], [8, 10]]. The input may be unsorted.",
    hidden: `assert merge_intervals([[8, 10], [1, 4], [2, 3]]) == [[1, 4], [8, 10]]
assert merge_intervals([]) == []
assert merge_intervals([[1, 5], [2, 9], [7, 8]]) == [[1, 9]]`,
  },
];
