import { Bug, FlaskConical, Gauge, GitCompare, Hammer, type LucideIcon, Scale } from "lucide-react";
import type { Preset } from "../../src/core/record/event.ts";
import { KIND_WORDS } from "../../src/core/present/kind-words.ts";
import type { CaseKind } from "../../src/core/record/intake.ts";

export const KIND_ICONS: Record<CaseKind, LucideIcon> = {
  build: Hammer,
  fix: Bug,
  judge: Scale,
  improve: Gauge,
  review: GitCompare,
  test: FlaskConical,
};

/** `any` leaves it to be read from the message. */
export const KIND_CHOICES = {
  any: { label: "Any kind", hint: "Read from your words" },
  ...KIND_WORDS,
};

export const PRESETS: Record<Preset, { label: string; hint: string }> = {
  quick: { label: "Quick", hint: "Developers and a tester" },
  standard: { label: "Standard", hint: "All four roles" },
  twelve: { label: "Twelve-seat", hint: "Slowest, and most thorough" },
};
