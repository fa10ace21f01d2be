import type { CaseKind } from "../../src/core/record/intake.ts";

interface Example {
  kind: CaseKind;
  title: string;
  summary: string;
  message: string;
}

const BUILD = `Write a Python function second_largest(numbers) that returns the second largest distinct value.

second_largest([4, 9, 9, 2]) gives 4
second_largest([-1, -7]) gives -7`;

const FIX = `This crashes on an empty list. average([]) should return 0.

\`\`\`python
def average(numbers):
    return sum(numbers) / len(numbers)
\`\`\`

\`\`\`
Traceback (most recent call last):
  File "stats.py", line 4, in <module>
    print(average([]))
  File "stats.py", line 2, in average
    return sum(numbers) / len(numbers)
ZeroDivisionError: division by zero
\`\`\``;

const JUDGE = `Which answer is right? largest(numbers) returns the largest number in a non-empty array. largest([3, 9, 4]) gives 9.

Answer A:
\`\`\`javascript
function largest(numbers) {
  let best = 0;
  for (const n of numbers) if (n > best) best = n;
  return best;
}
\`\`\`

Answer B:
\`\`\`javascript
function largest(numbers) {
  return numbers.reduce((best, n) => (n > best ? n : best));
}
\`\`\``;

const IMPROVE = `Make this faster.
duplicates([3, 1, 3, 2, 1]) gives [3, 1].

\`\`\`python
def duplicates(items):
    found = []
    for item in items:
        if items.count(item) > 1 and item not in found:
            found.append(item)
    return found
\`\`\``;

const REVIEW = `What does this change alter?

\`\`\`diff
--- a/pages.py
+++ b/pages.py
@@ -1,4 +1,2 @@
 def page_count(total, size):
-    if total % size == 0:
-        return total // size
     return total // size + 1
\`\`\``;

const TEST = `Write tests for this.

\`\`\`python
def shipping(weight, express=False):
    if weight <= 0:
        raise ValueError("weight must be positive")
    price = 5 if weight <= 2 else 5 + (weight - 2) * 2
    return price * 2 if express else price
\`\`\``;

export const EXAMPLES: Example[] = [
  {
    kind: "build",
    title: "Build something",
    summary: "A function, from a sentence and two examples",
    message: BUILD,
  },
  {
    kind: "fix",
    title: "Fix a bug",
    summary: "A function that crashes, with its traceback",
    message: FIX,
  },
  {
    kind: "judge",
    title: "Judge answers",
    summary: "Two answers that both look right",
    message: JUDGE,
  },
  {
    kind: "improve",
    title: "Make it faster",
    summary: "A slow function, timed before and after",
    message: IMPROVE,
  },
  {
    kind: "review",
    title: "Review a change",
    summary: "A diff, and the inputs that it affects",
    message: REVIEW,
  },
  {
    kind: "test",
    title: "Write tests",
    summary: "Ranked by the planted faults that they catch",
    message: TEST,
  },
];
