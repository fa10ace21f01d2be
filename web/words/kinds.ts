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

export const PRESETS: Record<Preset, { label: string; hint: string }> = {
  quick: { label: "Quick", hint: "Developers and a tester" },
  standard: { label: "Standard", hint: "All four roles" },
  twelve: { label: "Twelve-seat", hint: "Slowest, and most thorough" },
};
