import { clsx } from "clsx";
import { MessageCircleQuestion } from "lucide-react";
import type { ReactNode } from "react";
import { spending } from "../../src/core/present/quantities.ts";
import { offersCode, outcomeWords } from "../../src/core/present/wording.ts";
import type { Confidence, Verdict } from "../../src/core/record/verdict.ts";
import { PlainText } from "../code/prose.tsx";
import { SpeechText } from "../transcript/speech.tsx";
import { TaskButton } from "../ui/button.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { useViewer } from "../viewer/context.ts";
import { outcomeLook } from "../labels/standing.tsx";
import { useVoice } from "../labels/voice.ts";
import { VerdictDetails } from "./verdict-details.tsx";
import { NextStep } from "./next-step.tsx";

const VerdictCode = onDemand(async () => (await import("./verdict-code.tsx")).VerdictCode);
const VerdictFigures = onDemand(async () => (await import("./verdict-figures.tsx")).VerdictFigures);

const LEVELS: Confidence[] = ["low", "medium", "high"];

export function VerdictCard({ verdict }: { verdict: Verdict }): ReactNode {
  const { state, controls } = useViewer();
  const say = useVoice();
  const { title, meaning } = outcomeWords(state, verdict);
  const { outcome, explanation, improvement, moves, strength, rate } = verdict;
  const { icon: Icon, colour } = outcomeLook(outcome, state.opening.intake.kind);
  const decided = state.status === "closed";

  return (
    <section
      aria-label="Verdict"
      className={clsx(
        "card animate-appear overflow-hidden",
        outcome === "opinion" && "border-dashed border-edge shadow-none",
      )}
    >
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
            <p className="text-[0.8125rem] text-ink">{say(meaning)}</p>
          </div>
        </div>
        <div className="flex items-center gap-2">
          {decided && <ConfidenceMeter confidence={verdict.confidence} />}
          {controls && outcome !== "mistrial" && (
            <TaskButton icon={MessageCircleQuestion} task={controls.askWhy} className="text-ink">
              Why?
            </TaskButton>
          )}
        </div>
      </header>
      <div className="flex flex-col gap-5 p-4 sm:p-5">
        <NextStep verdict={verdict} />
        {!verdict.fault && explanation && (
          <div className="space-y-2">
            {/* An opinion is a juror’s own words. */}
            <SpeechText text={outcome === "opinion" ? explanation : say(explanation)} />
          </div>
        )}
        {(improvement ?? moves ?? strength ?? rate) && <VerdictFigures verdict={verdict} />}
        {offersCode(state, verdict) && <VerdictCode verdict={verdict} />}
        <VerdictDetails verdict={verdict} />
        {decided && (
          <p className="text-[0.8125rem] leading-5 text-muted">
            <span className="font-medium text-ink">
              Why the confidence is {verdict.confidence}.
            </span>{" "}
            <PlainText text={say(verdict.confidenceReason)} />
          </p>
        )}
      </div>
      {!state.opening.abridged && (
        <footer className="border-t px-4 py-2.5 text-xs text-muted sm:px-5">
          {spending(state).join(" · ")}
        </footer>
      )}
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
