import type { Config } from "../config/variables.ts";
import type { Role } from "../core/record/debate.ts";
import type { Budget, Preset } from "../core/record/event.ts";
import { isSmall, modelsIn } from "./model-name.ts";
import type { StoredSettings } from "./stored-settings.ts";

/** What a new case is given unless its request says otherwise. */
export interface Roster {
  preset: Preset;
  budget: Partial<Budget>;
  /** Spread over the role's seats in turn. Empty when there is no model. */
  models: Record<Role, { model: string; small: boolean }[]>;
}

export function rosterFrom(env: Config, settings: StoredSettings): Roster {
  const seated = (role: Role): Roster["models"][Role] =>
    modelsIn(settings.models[role] ?? defaultModel(env)).map((model) => ({
      model,
      small: isSmall(model),
    }));
  const models = {
    architect: seated("architect"),
    developer: seated("developer"),
    tester: seated("tester"),
    reviewer: seated("reviewer"),
  };
  const fitting = models.developer.every(({ small }) => small) ? "quick" : "standard";
  return { preset: settings.preset ?? fitting, budget: settings.budget, models };
}

/** Never a paid provider, whatever keys the environment holds. */
export function defaultModel(env: Config): string {
  return env.JURY_MODEL?.trim() || (env.JURY_HOST_URL ? "embedded" : "workers-ai");
}
