import * as fc from "fast-check";
import { expect, it } from "vitest";
import type { CaseRequest } from "../../../../../src/core/api/cases.ts";
import { readIntake } from "../../../../../src/core/read/message/read-intake.ts";
import { Intake } from "../../../../../src/core/record/intake.ts";
import { Refusal } from "../../../../../src/core/refusal.ts";
import { parses } from "../../../../../src/core/source/definitions.ts";
import { BUILD_MESSAGES } from "./build-messages.ts";
import { FIX_MESSAGES, JUDGE_MESSAGES } from "./code-messages.ts";

const MESSAGES = [...BUILD_MESSAGES, ...FIX_MESSAGES, ...JUDGE_MESSAGES].map(([task]) => task);
const piece = fc.oneof(
  fc.constantFrom(...MESSAGES),
  fc
    .tuple(fc.constantFrom(...MESSAGES), fc.nat(120), fc.nat(200))
    .map(([task, from, length]) => task.slice(from, from + length)),
  fc.constantFrom("```", '"""', "\n", "(", "“", ">>> ", "__proto__", "constructor", "$", "\\"),
  fc.string({ unit: "binary", maxLength: 6 }),
);
const text = fc.array(piece, { maxLength: 5 }).map((pieces) => pieces.join(""));
const files = fc.dictionary(
  fc.constantFrom("a.py", "b/c.js", "test_a.py", ".env", "constructor", "../x"),
  text,
  { maxKeys: 2 },
);
const request = fc.record(
  {
    task: text,
    kind: fc.constantFrom("build", "fix", "judge"),
    language: fc.constantFrom("py", "js", "ts", "go", "constructor"),
    files,
    tests: fc.array(text, { maxLength: 2 }),
    candidates: fc.array(
      fc.oneof(fc.record({ code: text }), fc.record({ patch: text }), fc.record({ files })),
      { maxLength: 2 },
    ),
  },
  { requiredKeys: ["task"] },
);

function readOrRefuse(given: CaseRequest): Intake | null {
  try {
    return readIntake(given);
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

it("gives a whole intake or a refusal for any request", async () => {
  const holds = (given: CaseRequest): void => {
    const intake = readOrRefuse(given);
    if (!intake) return;
    expect(Intake.parse(intake)).toEqual(intake);
    expect(intake.task).not.toBe("");
    expect(intake.candidates.length > 0 || intake.kind !== "judge").toBe(true);
    const calls = intake.examples.flatMap(({ body }) => (body.form === "call" ? body.call : []));
    expect(calls.filter((call) => !parses(intake.language, `(${call})`))).toEqual([]);
  };
  await fc.assert(fc.property(fc.oneof(request, fc.record({ task: text })), holds), {
    seed: 7,
    numRuns: 300,
  });
}, 60_000);
