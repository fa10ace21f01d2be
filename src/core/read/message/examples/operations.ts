import type { Example } from "../../../record/intake.ts";
import { type ExamplesFound, type Setting, wordsOf } from "./reading.ts";
import { Session } from "./session.ts";
import { spell } from "./spelling.ts";
import { tokensOf } from "./tokens.ts";

const BLOCK = /\bInput\W{1,8}?(\[".*\])\s{1,20}(\[\[.*\])\s{1,20}\W{0,4}Output\W{1,8}?(\[.*\])/;
const SUBJECT = "subject";

/** LeetCode's way to try a class: a list of methods, one of their arguments and one of their results. */
export function readOperations(text: string, { entry, language }: Setting): ExamplesFound[] {
  const start = text.indexOf(`["${entry.name}"`);
  const from = Math.max(0, start - 20);
  const match = start < 0 ? null : BLOCK.exec(text.slice(from, start + 2000));
  const [methods, inputs, results] = [1, 2, 3].map((group) => listIn(match?.[group]));
  if (!match || !entry.name || !methods || !inputs || !results) return [];
  const range = { start: from + match.index, end: from + match.index + match[0].length };
  const unread = [{ ...range, examples: [], doubtful: true }];
  if (methods.length !== inputs.length || methods.length !== results.length) return unread;

  const session = new Session(language, new Set([entry.name]));
  const prose = wordsOf(text, range.start, range.end);
  const examples: Example[] = [];
  for (const [index, method] of methods.entries()) {
    const callee = index === 0 ? `new ${entry.name}` : `${SUBJECT}.${String(method)}`;
    const call = spell(
      tokensOf(`${callee}(${JSON.stringify(inputs[index]).slice(1, -1)})`),
      language,
    );
    const expected = spell(tokensOf(JSON.stringify(results[index])), language)?.source;
    if (!call) return unread;
    // Null stands for "returns nothing in particular".
    if (results[index] !== null)
      examples.push({ meaning: "wanted", body: { ...session.body(call), expected }, prose });
    if (index === 0) session.assign(SUBJECT, call);
    else session.replay(call);
  }
  return [{ ...range, examples }];
}

function listIn(json = ""): unknown[] | null {
  try {
    const value: unknown = JSON.parse(json);
    return Array.isArray(value) ? value : null;
  } catch {
    return null;
  }
}
