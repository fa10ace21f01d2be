import { Bug, FlaskConical, Gauge, GitCompare, Hammer, type LucideIcon, Scale } from "lucide-react";
import type { Preset } from "../../src/core/record/event.ts";
import type { CaseKind } from "../../src/core/record/intake.ts";

export const KIND_ICONS: Record<CaseKind, LucideIcon> = {
  build: Hammer,
  fix: Bug,
  judge: Scale,
  improve: Gauge,
  review: GitCompare,
  test: FlaskConical,
};

/** `any` leaves it to the clerk, who reads it from the message. */
export const KINDS: Record<CaseKind | "any", { label: string; hint: string }> = {
  any: { label: "Any kind", hint: "Read from your words" },
  build: { label: "Build", hint: "Write new code" },
  fix: { label: "Fix", hint: "Reproduce a bug and mend it" },
  judge: { label: "Judge", hint: "Is it right? Which is best?" },
  improve: { label: "Improve", hint: "Faster, leaner or clearer" },
  review: { label: "Review", hint: "What a change alters" },
  test: { label: "Test", hint: "Write tests for code" },
};

export const PRESETS: Record<Preset, { label: string; hint: string }> = {
  quick: { label: "Quick", hint: "Developers and a tester" },
  standard: { label: "Standard", hint: "All four roles" },
  twelve: { label: "Twelve-seat", hint: "Slowest, and most thorough" },
};
