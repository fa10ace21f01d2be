import type { Settings, SettingsChange } from "../../src/core/api/settings.ts";

/** The settings as the form holds them. `providers` has only what the user has changed. */
export interface Draft extends Pick<Settings, "preset" | "budget" | "models"> {
  providers: NonNullable<SettingsChange["providers"]>;
}

/** Only the fields that were touched, so that saving keeps what another tab has set. Null is emptied. */
export interface Edits extends Partial<Pick<Draft, "preset" | "providers">> {
  budget?: Record<string, number | null>;
  models?: Record<string, string | null>;
}

export interface FieldsProps {
  saved: Settings;
  draft: Draft;
  edit: (edits: Edits) => void;
}

export function withEdits(edits: Edits | undefined, more: Edits): Edits {
  const [budget, models] = [
    { ...edits?.budget, ...more.budget },
    { ...edits?.models, ...more.models },
  ];
  return { ...edits, ...more, budget, models };
}

function filled<Value>(fields: Record<string, Value | null>): Record<string, Value> {
  const entries = Object.entries(fields).filter(([, value]) => String(value ?? "").trim() !== "");
  return Object.fromEntries(entries) as Record<string, Value>;
}

export function draftOf({ preset, budget, models }: Settings, edits: Edits = {}): Draft {
  return {
    preset: edits.preset ?? preset,
    budget: filled({ ...budget, ...edits.budget }),
    models: filled({ ...models, ...edits.models }),
    providers: edits.providers ?? {},
  };
}
