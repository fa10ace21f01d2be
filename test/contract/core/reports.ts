// Bug reports as people write them, each with a tester's attempts and how those should be judged.

export interface Report {
  name: string;
  language: string;
  code: string;
  words: string;
  /** `bug`, or the kind of miss and words from its reason. */
  attempts: Record<string, string>;
}

const STATS = `def spread(xs, scale):
    top = max(xs)
    return (top - xs[1]) / scale

def greet(name):
    return "Hello " + name.strip()`;

const PROFILE = `function label(user) {
  const name = user.profile.name;
  return name + user.tags.length;
}`;

export const REPORTS: Report[] = [
  {
    name: "Python 2's wording of a sum of text and a number",
    language: "python",
    code: 'def tag(n, parts):\n    return "#" + n + parts[0]',
    words: "TypeError: cannot concatenate 'str' and 'int' objects",
    attempts: {
      "tag(1, ['a'])": "bug",
      "tag('1', 5)": "other: a different error",
      "tag(None, ['a'])": "other: another name or value",
    },
  },
  {
    name: "a traceback from a longer file, on a newer Python",
    language: "python",
    code: STATS,
    words: `Traceback (most recent call last):
  File "C:\\work\\stats.py", line 41, in spread
    top = max(xs)
          ^^^^^^^
ValueError: max() iterable argument is empty`,
    attempts: {
      "spread([], 1)": "bug",
      "spread([1], 1)": "other: names ValueError",
      "spread([])": "set_up: attempt itself",
    },
  },
  {
    name: "the same words at another line",
    language: "python",
    code: "def ends(a, b):\n    first = a[0]\n    return first, b[0]",
    words:
      'File "ends.py", line 3, in ends\n    return first, b[0]\nIndexError: list index out of range',
    attempts: { "ends([1], [])": "bug", "ends([], [1])": "other: is raised at `return first" },
  },
  {
    name: "a key that is data, and one that the code spells out",
    language: "python",
    code: 'def price(table, item):\n    row = table[item]\n    return row["price"]',
    words: "It dies with KeyError: 'pear'",
    attempts: {
      "price({}, 'plum')": "bug",
      "price({'a': {}}, 'a')": "other: another name or value",
    },
  },
  {
    name: "Safari's wording",
    language: "javascript",
    code: PROFILE,
    words: "[Error] TypeError: undefined is not an object (evaluating 'user.profile.name')",
    attempts: {
      "label({})": "bug",
      "label({ profile: {} })": "other: another name",
      "label()": "other: another name",
    },
  },
  {
    name: "Firefox's wording and stack",
    language: "javascript",
    code: PROFILE,
    words:
      "Uncaught TypeError: user.tags is undefined\n    label@http://localhost:3000/app.js:3:10",
    attempts: { "label({ profile: {} })": "bug", "label({})": "other: another name" },
  },
  {
    name: "Firefox's other type for a recursion",
    language: "javascript",
    code: "function count(n) {\n  return n === 0 ? new Array(-1) : count(n - 2);\n}",
    words: "InternalError: too much recursion",
    attempts: { "count(1)": "bug", "count(2)": "other: names InternalError" },
  },
  {
    name: "a wrong result, in words",
    language: "python",
    code: STATS,
    words: "spread gives the wrong number when the smallest value is not the second.",
    attempts: {
      "assert spread([1, 2, 3], 1) == 2": "bug",
      "assert greet('Ada') == 'Hi Ada'": "set_up: the report is about `spread`",
      "spread([1, 2], 1)\nassert 1 == 2": "set_up: whatever the code does",
      "spread(None, 1)": "set_up: passes `None`",
      "spread([1, 2], 0)": "other: describes a wrong result",
    },
  },
  {
    name: "a crash, in words",
    language: "javascript",
    code: PROFILE,
    words: "label crashes for a user who has just signed up.",
    attempts: {
      "label({ tags: [] })": "bug",
      "label()": "set_up: without its argument `user`",
      "assert.equal(label({ profile: { name: 'a' }, tags: [] }), 'A')":
        "set_up: does not crash here",
    },
  },
  {
    name: "code that needs a file, a variable and a command",
    language: "python",
    code: `import os, subprocess
def rates(source):
    if source == "file":
        return open("rates.csv").read()
    if source == "variable":
        return os.environ["RATES"]
    if source == "command":
        return subprocess.run(["fetch-rates"])
    return ""`,
    words: "rates is broken since Monday.",
    attempts: {
      "rates('file')": "set_up: the file `rates.csv`",
      "rates('variable')": "set_up: the environment variable `RATES`",
      "rates('command')": "set_up: the command `fetch-rates`",
      "assert rates('') == 'EUR'": "set_up: the file `rates.csv`",
    },
  },
  {
    name: "a report about the missing file itself",
    language: "python",
    code: 'def settings():\n    return open("app.ini").read()',
    words: "settings crashes if the config file is missing.",
    attempts: { "settings()": "bug" },
  },
  {
    name: "a shell's error about other numbers",
    language: "bash",
    code: "#!/bin/bash\nshare() {\n  echo $(( $1 / $2 ))\n}\nshow() {\n  no-such-tool\n}",
    words: './pay.sh: line 3: 4 / 0: division by 0 (error token is "0")',
    attempts: {
      'assertEqual "$(share 9 0)" 0': "bug",
      'assertEqual "$(show)" 0': "set_up: the command `no-such-tool`",
    },
  },
];
