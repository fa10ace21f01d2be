import { expect, test } from "vitest";
import { splitReasoning } from "../../../../../src/core/read/replies/reasoning.ts";

test.each([
  ["<think>hm</think>\n\nYes", "Yes", "hm"],
  ["hm\n```\nx\n</think>\nYes", "Yes", "hm\n```\nx"],
  ["hm</think>Yes", "Yes", "hm"],
  ["<think>\nhm, ```py\nx\n```", "", "hm, ```py\nx\n```"],
  ["<Thinking>a</Thinking>\n[THINK]b[/THINK]Yes", "Yes", "a\n\nb"],
  ["◁think▷hm◁/think▷Yes", "Yes", "hm"],
  [
    "<|channel|>analysis<|message|>hm<|end|><|start|>assistant<|channel|>final<|message|>Yes<|return|>",
    "Yes",
    "hm",
  ],
  ["<think>hm</think><answer>Yes</answer>", "Yes", "hm"],
  ["Yes<|im_end|>\n<|im_start|>user\nMore\n<think>no</think>Other", "Yes", ""],
  ["Yes</s>[INST] More", "Yes", ""],
  ["Yes\nUSER: and in Java?", "Yes\n", ""],
  ["Yes\n### Instruction:\nMore", "Yes\n", ""],
])("%j", (reply, text, reasoning) => {
  expect(splitReasoning(reply)).toEqual({ text, reasoning });
});

test.each([
  '```python\ntext.split("</think>")[-1].replace("a <|im_end|>", "")\n```',
  "```\nUser: Ada\n<think>\nsample\n</think>\n```",
  "Strip `<think>` and `</think>`, and keep <s>this</s>.",
])("markers that the answer is about stay in it: %j", (reply) => {
  expect(splitReasoning(reply)).toEqual({ text: reply, reasoning: "" });
});

test("as a reply streams, neither part shows half a marker or takes anything back", () => {
  const reply = "<think>a < b</think>\nUse x[0].<|im_end|>more";
  for (let length = 0; length <= reply.length; length++) {
    const { text, reasoning } = splitReasoning(reply.slice(0, length));
    expect("Use x[0].".slice(0, text.length)).toBe(text);
    expect("a < b".slice(0, reasoning.length)).toBe(reasoning);
  }
});
