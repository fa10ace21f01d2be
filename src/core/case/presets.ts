import type { Role, Seat } from "../record/debate.ts";
import type { Budget, Preset } from "../record/event.ts";

export interface PresetRules {
  seats: Record<Role, number>;
  budget: Budget;
  /** For each developer. */
  revisions: number;
  /** Whether a developer still revises once a rival has passed everything. */
  revisesAlways: boolean;
  /** The blind proposals that each developer has written by the end of each round. */
  rounds: number[];
  /** The same for a small model, which stops once one behaviour is `lead` drafts ahead of any other. */
  drafts: { rounds: number[]; lead: number };
  /** Disputed tests that the jury will hear. */
  hearings: number;
  /** Jurors who take part in a ruling. */
  panel: number;
}

export const PRESETS: Record<Preset, PresetRules> = {
  quick: {
    seats: { architect: 0, developer: 3, tester: 1, reviewer: 0 },
    budget: { calls: 24, tokens: 150_000, seconds: 180 },
    revisions: 1,
    revisesAlways: false,
    rounds: [1, 2, 3],
    drafts: { rounds: [1, 3, 5], lead: 1 },
    hearings: 2,
    panel: 3,
  },
  standard: {
    seats: { architect: 1, developer: 3, tester: 1, reviewer: 1 },
    budget: { calls: 60, tokens: 400_000, seconds: 600 },
    revisions: 2,
    revisesAlways: true,
    rounds: [1, 2, 3],
    drafts: { rounds: [2, 4, 8, 12], lead: 2 },
    hearings: 5,
    panel: 3,
  },
  twelve: {
    seats: { architect: 1, developer: 7, tester: 2, reviewer: 2 },
    budget: { calls: 140, tokens: 1_000_000, seconds: 1200 },
    revisions: 2,
    revisesAlways: true,
    rounds: [1, 2],
    drafts: { rounds: [1, 3, 6, 10], lead: 3 },
    hearings: 8,
    panel: 7,
  },
};

const ROLES: Role[] = ["architect", "developer", "tester", "reviewer"];

/** Spreads each role's models over its seats. A role with no model leaves its seats empty. */
export function fillSeats(
  preset: Preset,
  models: Record<Role, Pick<Seat, "model" | "small">[]>,
): Seat[] {
  const seats: Seat[] = [];
  for (const role of ROLES) {
    for (let number = 1; number <= PRESETS[preset].seats[role]; number++) {
      const model = models[role][seats.length % models[role].length];
      if (model) seats.push({ id: `${role}-${number}`, role, ...model });
    }
  }
  return seats;
}
