import type { Settings, SettingsChange } from "../../src/core/api/settings.ts";

/** The settings as the form holds them. `providers` has only what the user has changed. */
export interface Draft extends Pick<Settings, "preset" | "budget" | "models"> {
  providers: NonNullable<SettingsChange["providers"]>;
}

export interface FieldsProps {
  saved: Settings;
  draft: Draft;
  edit: (edit: Partial<Draft>) => void;
}

export function draftOf({ preset, budget, models }: Settings): Draft {
  return { preset, budget, models, providers: {} };
}

export function changeOf(draft: Draft): SettingsChange {
  const named = Object.entries(draft.models).filter(([, model]) => model.trim());
  return { ...draft, models: Object.fromEntries(named) };
}
