import { Pause, Play } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { duration } from "../../src/core/export/quantities.ts";
import type { CaseEvent } from "../../src/core/record/event.ts";
import { Button, IconButton } from "../ui/button.tsx";

interface TimelineProps {
  events: CaseEvent[];
  /** How many of the events have happened. */
  position: number;
  /** With no position the replay is over. */
  onMove: (position?: number) => void;
}

const STEP_MS = 350;
const MOST_STEPS = 200;

export function Timeline({ events, position, onMove }: TimelineProps): ReactNode {
  const [paused, setPaused] = useState(false);
  const slider = useRef<HTMLInputElement>(null);
  const last = events.length;
  const playing = !paused && position < last;
  const elapsed = (count: number): string =>
    duration(Math.max(1, (events[count - 1]?.at ?? 0) - (events[0]?.at ?? 0)));

  useEffect(() => slider.current?.focus(), []);
  useEffect(() => {
    if (!playing) return;
    const next = Math.min(last, position + Math.ceil(last / MOST_STEPS));
    const timer = setTimeout(() => onMove(next), STEP_MS);
    return () => clearTimeout(timer);
  }, [playing, position, last, onMove]);

  function toggle(): void {
    setPaused(playing);
    if (position === last) onMove(1);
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
        aria-valuetext={`Event ${position} of ${last}`}
        min={1}
        max={last}
        value={position}
        onChange={({ target }) => {
          setPaused(true);
          onMove(target.valueAsNumber);
        }}
        className="min-w-0 flex-1 rounded-full accent-bench"
      />
      <span className="w-36 text-center text-xs text-muted tabular-nums max-sm:hidden">
        {elapsed(position)} of {elapsed(last)}
      </span>
      <Button onClick={() => onMove()}>End replay</Button>
    </div>
  );
}
