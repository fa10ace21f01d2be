import { expect, test } from "vitest";
import { readRemarks } from "../../../../../src/core/read/replies/remarks.ts";

const TEST = "```python\nassert f(0) == 0\n```";

test.each([
  `Remark: It divides by zero.\n${TEST}\nRemark: It is slow.`,
  `I read the diff.\n\n1. **Finding 1:** It divides\nby zero.\n${TEST}\n2. **Finding 2:** It is slow.`,
  `<think>Remark: maybe.</think>- It divides by zero.\n${TEST}\n- It is slow.`,
])("gives each remark the tests that follow it, in %j", (reply) => {
  expect(readRemarks(reply)).toEqual([
    { claim: "It divides by zero.", tests: `${TEST}\n` },
    { claim: "It is slow.", tests: "" },
  ]);
});

test.each(["No remarks.", "I found no faults in this change.", "LGTM", "Remark: none."])(
  "takes %j for no remark",
  (reply) => expect(readRemarks(reply)).toEqual([]),
);
