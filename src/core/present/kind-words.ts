import type { CaseKind } from "../record/intake.ts";
import type { Outcome } from "../record/verdict.ts";

export interface OutcomeWords {
  title: string;
  meaning: string;
}

interface KindWords {
  label: string;
  hint: string;
  /** What a message of this kind was read as. */
  subject: string;
  /** What starts the title of a case that has no words of its own, where the label will not do. */
  verb?: string;
  /** Where an outcome says something else of this kind of case. */
  outcomes?: Partial<Record<Outcome, Partial<OutcomeWords>>>;
}

export const KIND_WORDS: Record<CaseKind, KindWords> = {
  build: { label: "Build", hint: "Write new code", subject: "a build case", verb: "Write" },
  fix: { label: "Fix", hint: "Reproduce a bug and fix it", subject: "a fix case" },
  judge: { label: "Judge", hint: "Is it right? Which is best?", subject: "a judge case" },
  improve: {
    label: "Improve",
    hint: "Faster, leaner or clearer",
    subject: "code to improve",
    outcomes: {
      verified: { meaning: "It beats the original, and passes your own tests." },
      supported: { meaning: "It beats the original, and behaved alike on the inputs tried." },
      rejected: {
        title: "Nothing better",
        meaning: "No proposal beats the original and keeps its behaviour.",
      },
    },
  },
  review: {
    label: "Review",
    hint: "What a change alters",
    subject: "a change to review",
    outcomes: {
      verified: { meaning: "Your own tests run the change, and none fails for it." },
      supported: { meaning: "Nothing that was run shows a fault in the change." },
      rejected: { title: "Behaviour changed", meaning: "The code no longer does what it did." },
    },
  },
  test: {
    label: "Test",
    hint: "Write tests for code",
    subject: "a request for tests",
    outcomes: {
      supported: { meaning: "These tests pass on the code as it is." },
      rejected: { meaning: "No proposal has a test that passes on the code as it is." },
    },
  },
};
