import { Pause, Play } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { clock } from "../../src/core/present/quantities.ts";
import type { CaseEvent } from "../../src/core/record/event.ts";
import { Button, IconButton } from "../ui/button.tsx";

interface TimelineProps {
  events: CaseEvent[];
  /** How many of the events have happened. */
  position: number;
  /** With no position the replay is over. */
  onMove: (position?: number) => void;
}

const STEP_MS = 500;
const MOST_STEPS = 200;

/** These follow at once from the event before, so the case never rested just short of one. */
const CONSEQUENCES = new Set<CaseEvent["type"] | undefined>([
  "entry.named",
  "proposal.made",
  "proposal.withdrawn",
  "tests.added",
  "test.disputed",
  "objection.raised",
  "ballot.cast",
]);

export function Timeline({ events, position, onMove }: TimelineProps): ReactNode {
  const [paused, setPaused] = useState(false);
  const slider = useRef<HTMLInputElement>(null);
  const stops = events
    .filter((_, index) => !CONSEQUENCES.has(events[index + 1]?.type))
    .map(({ seq }) => seq);
  const stop = stops.findIndex((seq) => seq >= position);
  const next = stops[stop + Math.ceil(stops.length / MOST_STEPS)] ?? events.length;
  const playing = !paused && position < events.length;
  const elapsed = (seq: number): string => clock((events[seq - 1]?.at ?? 0) - (events[0]?.at ?? 0));

  useEffect(() => slider.current?.focus(), []);
  useEffect(() => {
    if (!playing) return;
    const timer = setTimeout(() => onMove(next), STEP_MS);
    return () => clearTimeout(timer);
  }, [playing, next, onMove]);

  function toggle(): void {
    setPaused(playing);
    if (position === events.length) onMove(1);
  }

  return (
    <div className="flex items-center gap-3 border-t bg-card px-3 py-3 lg:px-5">
      <IconButton
        look="primary"
        label={playing ? "Pause" : "Play"}
        icon={playing ? Pause : Play}
        onClick={toggle}
      />
      <input
        ref={slider}
        type="range"
        aria-label="Timeline"
        aria-valuetext={`Step ${stop + 1} of ${stops.length}`}
        max={stops.length - 1}
        value={stop}
        onChange={({ target }) => {
          setPaused(true);
          onMove(stops[target.valueAsNumber]);
        }}
        className="min-w-0 flex-1 rounded-full accent-bench"
      />
      <span className="text-xs text-muted tabular-nums max-sm:hidden">
        {elapsed(position)} of {elapsed(events.length)}
      </span>
      <Button onClick={() => onMove()}>End replay</Button>
    </div>
  );
}
