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
];
