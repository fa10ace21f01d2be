import { expect, test } from "vitest";
import { showsSymptom } from "../../../src/checks/reproduction/symptom.ts";

const inWords = { text: "It only adds one.", error: null, frames: [], hangs: false, calls: [] };

test.each([
  ["Cannot read properties of null (reading 'useState')", false],
  ["Cannot read properties of null (reading 'user')", true],
])("a hook called outside a render is the attempt's mistake: %s", (message, shows) => {
  const exception = { type: "TypeError", message, frames: [], deliberate: false };
  const cell = { status: "crash" as const, behaviour: { exception }, key: null, ms: 0 };
  expect(showsSymptom({ cell, types: ["TypeError"], isOwn: true }, inWords)).toBe(shows);
});
