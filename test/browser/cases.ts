import type { CaseRequest } from "../../src/core/api/cases.ts";
import { fenced, type ModelCall, type Script } from "../support/scripted-model.ts";

export const MEDIAN_TASK = `Write a Python function median(numbers) that returns the median of a list.
median([1, 2, 3]) gives 2`;

export const RIGHT_MEDIAN = `def median(numbers):
    ordered = sorted(numbers)
    middle = len(ordered) // 2
    if len(ordered) % 2 == 1:
        return ordered[middle]
    return (ordered[middle - 1] + ordered[middle]) / 2`;

const UPPER_MEDIAN = `def median(numbers):
    ordered = sorted(numbers)
    return ordered[len(ordered) // 2]`;

const LIBRARY_MEDIAN = `import statistics


def median(numbers):
    return statistics.median(numbers)`;

function python(prose: string, code: string): string {
  return `${prose}\n\n${fenced("python", code)}`;
}

function proposal({ seat }: ModelCall): string {
  if (seat === "developer-1") return python("Sort a copy, then take the middle.", RIGHT_MEDIAN);
  if (seat === "developer-2") return python("The middle of the sorted list.", UPPER_MEDIAN);
  return python("The standard library has this.", LIBRARY_MEDIAN);
}

function ruling({ prompt }: ModelCall): string {
  const letter = /^([A-Z])\. It returns -?\d+\.\d/m.exec(prompt)?.[1] ?? "A";
  return `An even count has two middle values, and the median is their mean.\nRuling: ${letter}`;
}

/** One developer forgets lists of even length, is ruled against, and revises. */
export const MEDIAN_SCRIPT = {
  plan: "Edge cases:\n\n- a list of **even** length\n- unsorted input\n\nSort a copy, or use `statistics`.",
  propose: proposal,
  tests: fenced(
    "python",
    "assert median([4, 1, 3, 2]) == 2.5\nassert median([7]) == 7\nmedian([5, -1, 3])",
  ),
  rule: ruling,
  revise: python("I forgot lists of even length.", `${RIGHT_MEDIAN}.0`),
  object: python("It may mishandle repeated values.", "assert median([2, 2, 9]) == 2"),
  vote: "It is the easiest to read.\nVote: A",
  explain:
    "It sorts a copy of the list and takes the middle value, or the mean of the two middle values.",
} satisfies Script;

/** Both pass the user's test, and nothing says what an empty list should give. */
export const HUNG_CASE: CaseRequest = {
  task: "Which is right? total(numbers) adds up a list.",
  language: "python",
  tests: ["assert total([1, 2]) == 3"],
  candidates: [
    { label: "Plain sum", code: "def total(numbers):\n    return sum(numbers)\n" },
    {
      label: "Guarded sum",
      code: "def total(numbers):\n    return sum(numbers) if numbers else None\n",
    },
  ],
};

export const REJECTED_CASE: CaseRequest = {
  task: "Is either right?",
  language: "python",
  tests: ["assert double(3) == 6", "assert double(2) == 4"],
  candidates: [
    { label: "Squares", code: "def double(n):\n    return n * n\n" },
    { label: "Adds one", code: "def double(n):\n    return n + 1\n" },
  ],
};

const FIXED_AVERAGE = `def average(numbers):
    if not numbers:
        return 0
    return sum(numbers) / len(numbers)`;

export const AVERAGE_SCRIPT = {
  reproduce: fenced("python", "average([])"),
  propose: fenced("python", FIXED_AVERAGE),
  tests: fenced("python", "assert average([2, 4]) == 3"),
  explain: "An empty list has length 0, so the division failed. It now returns 0 first.",
} satisfies Script;

export const STATS_PROJECT = {
  ".env": "API_TOKEN=not-for-the-jury\n",
  ".gitignore": "build/\n",
  "build/cache.txt": "stale\n",
  "stats.py": "def average(numbers):\r\n    return sum(numbers) / len(numbers)\r\n",
  "test_stats.py": `import unittest
from stats import average


class AverageTest(unittest.TestCase):
    def test_two(self):
        self.assertEqual(average([2, 4]), 3)

    def test_empty(self):
        self.assertEqual(average([]), 0)
`,
};

const QUICK_DUPLICATES = `from collections import Counter


def duplicates(items):
    return [item for item, count in Counter(items).items() if count > 1]`;

const SHIPPING_TESTS = `assert shipping(1) == 5
assert shipping(4) == 9
assert shipping(1, True) == 10
assert shipping(0) == 0`;

/** For the first screen's examples of improving, reviewing and testing code. */
export const MEASURED_SCRIPT = {
  propose: ({ prompt, seat }) => {
    if (prompt.includes("shipping")) return fenced("python", SHIPPING_TESTS);
    const sorted = QUICK_DUPLICATES.replace(
      "Counter(items)",
      "Counter(sorted(items, reverse=True))",
    );
    return fenced("python", seat === "developer-1" ? QUICK_DUPLICATES : sorted);
  },
  tests: ({ prompt }) => {
    if (prompt.includes("shipping")) return fenced("python", SHIPPING_TESTS);
    return fenced(
      "python",
      prompt.includes("page_count") ? "page_count(7, 3)" : "duplicates([1, 1])",
    );
  },
  explain: "It counts every item once, where the original counted again for each.",
} satisfies Script;
