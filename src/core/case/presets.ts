import type { Role, Seat } from "../record/debate.ts";
import type { Budget, Preset } from "../record/event.ts";

interface PresetRules {
  seats: Record<Role, number>;
  budget: Budget;
  /** Disputed tests that the jury will hear. */
  hearings: number;
  /** Jurors who take part in a ruling. */
  panel: number;
}

export const PRESETS: Record<Preset, PresetRules> = {
  quick: {
    seats: { architect: 0, developer: 3, tester: 1, reviewer: 0 },
    budget: { calls: 24, tokens: 150_000, seconds: 180 },
    hearings: 2,
    panel: 3,
  },
  standard: {
    seats: { architect: 1, developer: 3, tester: 1, reviewer: 1 },
    budget: { calls: 60, tokens: 400_000, seconds: 600 },
    hearings: 5,
    panel: 3,
  },
  twelve: {
    seats: { architect: 1, developer: 7, tester: 2, reviewer: 2 },
    budget: { calls: 140, tokens: 1_000_000, seconds: 1200 },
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
