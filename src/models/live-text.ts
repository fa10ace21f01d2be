import type { Delta } from "../core/api/socket.ts";
import { splitReasoning } from "../core/read/replies/reasoning.ts";

export type OnDelta = (delta: Omit<Delta, "turnId">) => void;

/** What a model has written: its text with any think tags in it, and reasoning that came apart. */
export type Written = Record<Delta["channel"], string>;

/** Joins the steps of a reply, with the reasoning taken out of their text. */
export function joinSteps(steps: Written[]): Written {
  const parted = steps.map((step) => ({ apart: step.reasoning, ...splitReasoning(step.text) }));
  return {
    text: paragraphs(parted.map(({ text }) => text)),
    reasoning: paragraphs(parted.flatMap(({ apart, reasoning }) => [apart, reasoning])),
  };
}

function paragraphs(texts: string[]): string {
  return texts.filter((text) => text.trim() !== "").join("\n\n");
}

/** Gives a function that is shown the whole reply so far, and tells `onDelta` what has changed. */
export function liveText(onDelta: OnDelta): (now: Written) => void {
  const shown: Written = { text: "", reasoning: "" };
  return (now) => {
    for (const channel of ["reasoning", "text"] as const) {
      if (now[channel] === shown[channel]) continue;
      const offset = now[channel].startsWith(shown[channel]) ? shown[channel].length : 0;
      shown[channel] = now[channel];
      onDelta({ channel, offset, text: now[channel].slice(offset) });
    }
  };
}
