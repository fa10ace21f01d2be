import { clsx } from "clsx";
import type { ReactNode } from "react";
import { spending } from "../../src/core/export/quantities.ts";
import { OUTCOME_WORDS } from "../../src/core/export/wording.ts";
import type { Confidence, Verdict } from "../../src/core/record/verdict.ts";
import { PlainText } from "../code/prose.tsx";
import { SpeechText } from "../transcript/speech.tsx";
import { useCourt } from "../viewer/court.ts";
import { OUTCOME_LOOKS } from "../words/standing.tsx";
import { Grounds } from "./grounds.tsx";
import { NextStep } from "./next-step.tsx";
import { VerdictCode } from "./verdict-code.tsx";

const LEVELS: Confidence[] = ["low", "medium", "high"];

export function VerdictCard({ verdict }: { verdict: Verdict }): ReactNode {
  const { state } = useCourt();
  const { title, meaning } = OUTCOME_WORDS[verdict.outcome];
  const { icon: Icon, colour } = OUTCOME_LOOKS[verdict.outcome];
  const decided = state.status === "closed";

  return (
    <section aria-label="Verdict" className="card animate-appear overflow-hidden">
      <header
        className={clsx(
          "tint flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-4 sm:px-5",
          colour,
        )}
      >
        <div className="flex min-w-0 flex-1 basis-56 items-center gap-3">
          <Icon className="size-8" strokeWidth={1.5} />
          <div>
            <h2 className="font-serif text-[1.75rem] leading-8">{title}</h2>
            <p className="text-[0.8125rem] text-ink">{meaning}</p>
          </div>
        </div>
        {decided && <ConfidenceMeter confidence={verdict.confidence} />}
      </header>
      <div className="flex flex-col gap-5 p-4 sm:p-5">
        <NextStep verdict={verdict} />
        {!verdict.fault && verdict.explanation && (
          <div className="space-y-2">
            <SpeechText text={verdict.explanation} />
          </div>
        )}
        <VerdictCode verdict={verdict} />
        <Grounds verdict={verdict} />
        {decided && (
          <p className="text-[0.8125rem] leading-5 text-muted">
            <span className="font-medium text-ink">
              Why the confidence is {verdict.confidence}.
            </span>{" "}
            <PlainText text={verdict.confidenceReason} />
          </p>
        )}
      </div>
      <footer className="border-t px-4 py-2.5 text-xs text-muted sm:px-5">
        {spending(state).join(" · ")}
      </footer>
    </section>
  );
}

function ConfidenceMeter({ confidence }: { confidence: Confidence }): ReactNode {
  return (
    <p className="flex items-center gap-2 rounded-full bg-card px-3 py-1 text-xs font-medium text-ink">
      <span className="flex items-end gap-0.5">
        {LEVELS.map((level, index) => (
          <span
            key={level}
            style={{ height: 6 + index * 3 }}
            className={clsx(
              "w-1 rounded-xs",
              index <= LEVELS.indexOf(confidence) ? "bg-ink" : "bg-ink/15",
            )}
          />
        ))}
      </span>
      <span className="first-letter:uppercase">{confidence} confidence</span>
    </p>
  );
}
