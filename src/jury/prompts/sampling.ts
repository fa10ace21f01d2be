import { mainFileOf } from "../../core/case/findings.ts";
import { testsOfRank } from "../../core/case/results.ts";
import type { CaseState } from "../../core/case/state.ts";
import { writesSuite } from "../../core/events/from-reply.ts";
import type { Seat, Turn, TurnName } from "../../core/record/debate.ts";
import { phrasesOf } from "../../core/source/phrasebook.ts";
import { showInput } from "../../core/source/show-test.ts";
import type { Prompt } from "../../models/prompt.ts";
import { headerFor, isGreedy } from "./draft.ts";

/** Output tokens for a capable model, and for a small one, which writes slowly and rambles. */
const TOKENS: Record<TurnName, { capable: number; small: number }> = {
  reply: { capable: 300, small: 80 },
  harness: { capable: 2000, small: 200 },
  reproduce: { capable: 2000, small: 100 },
  plan: { capable: 1500, small: 110 },
  propose: { capable: 8000, small: 450 },
  tests: { capable: 2500, small: 110 },
  revise: { capable: 8000, small: 450 },
  rule: { capable: 800, small: 30 },
  object: { capable: 2000, small: 80 },
  answer: { capable: 2500, small: 220 },
  critique: { capable: 1500, small: 110 },
  vote: { capable: 800, small: 30 },
  explain: { capable: 500, small: 60 },
};

const SUITE_TOKENS = { capable: 4000, small: 180 };

/** These turns want independent attempts. The rest want the model's best guess. */
const VARIED: TurnName[] = ["propose", "revise", "tests", "reproduce", "object", "answer"];

export function samplingFor(
  state: CaseState,
  seat: Seat,
  turn: Turn,
): Pick<Prompt, "maxOutputTokens" | "temperature"> {
  const tokens = writesSuite(state, turn) ? SUITE_TOKENS : TOKENS[turn.name];
  return {
    maxOutputTokens: tokens[seat.small ? "small" : "capable"],
    temperature: VARIED.includes(turn.name) && !isGreedy(state, turn) ? 0.8 : 0,
  };
}

const FENCE = "```";

/** Where a small model leaves the solution and starts to show it off. */
const DEMOS = [
  "\nprint(",
  "\nassert ",
  "\nif __name__",
  "\nconsole.",
  "\n# Test",
  "\n# Example",
  "\n// Test",
  "\n// Example",
];

/** Where it starts to copy out the user's own test functions. */
function copiedTests(state: CaseState): string[] {
  const code = [state.entry.stub, ...Object.values(state.files)].join("\n");
  const heads = testsOfRank(state, "required").flatMap(
    ({ body }) => showInput(body).match(/^(?:def|function) (?:test|check)\w*\(/gm) ?? [],
  );
  return [...new Set(heads)].filter((head) => !code.includes(head)).map((head) => `\n${head}`);
}

/** Starting a small model's reply for it, and stopping it at the fence, saves two thirds of its tokens. */
export function openingFor(state: CaseState, turn: Turn): Prompt["opening"] {
  const { language } = state.opening.intake;
  const { shape, name, stub } = state.entry;
  const fence = `${FENCE}${language}\n`;
  const phrases = phrasesOf(language);
  const isNew = Object.keys(state.files).length === 0 && !state.opening.project;

  switch (writesSuite(state, turn) ? "tests" : turn.name) {
    case "harness":
      return { text: fence + (phrases.harness ?? ""), stop: [FENCE, ...DEMOS] };
    case "propose":
    case "revise": {
      // Shown several files under their names, it would write a name as the whole of its code.
      const isNamed = !state.opening.project && Object.keys(state.files).length > 1;
      const heading = isNamed ? `${mainFileOf(state)}\n` : "";
      const start = isNew ? stub : headerFor(state, turn);
      const text = heading + fence + (start ? `${start.trimEnd()}\n` : "");
      const demos = (isNew || start) && shape !== "program" ? DEMOS : [];
      return { text, stop: [FENCE, ...demos, ...copiedTests(state)] };
    }
    case "reproduce":
    case "tests":
    case "object": {
      if (shape === "program") return { text: `${FENCE}\nInput:\n`, stop: [FENCE] };
      if (phrases.opening) {
        const start = phrases.opening(shape === "class" ? null : name, mainFileOf(state));
        return { text: fence + start, stop: [FENCE] };
      }
      if (state.opening.intake.packages.includes("react") && /^use[A-Z]/.test(name ?? "")) {
        const start = `const { result } = renderHook(() => ${name}(`;
        return { text: fence + start, stop: [FENCE] };
      }
      const assertion = language === "python" ? "assert " : "assert.deepStrictEqual(";
      // Left to itself it would write the class again, and no test.
      const instance =
        language === "python" ? `subject = ${name}(` : `const subject = new ${name}(`;
      const start = shape === "class" ? instance : `${assertion}${name}(`;
      return { text: fence + (name === null ? "" : start), stop: [FENCE] };
    }
    case "rule":
    case "vote":
      return { text: "Answer:", stop: ["\n"] };
    case "explain":
      return { text: "The code", stop: ["\n", FENCE] };
    default:
      return undefined;
  }
}
