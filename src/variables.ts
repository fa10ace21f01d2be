/** The settings that the launcher passes from its own environment to the Worker. */
export const SETTING_NAMES = [
  "JURY_MODEL",
  "JURY_BASE_URL",
  "JURY_API_KEY",
  "OPENAI_API_KEY",
  "ANTHROPIC_API_KEY",
  "GOOGLE_API_KEY",
  "OPENROUTER_API_KEY",
  "OLLAMA_HOST",
] as const;

export interface Variables extends Partial<Record<(typeof SETTING_NAMES)[number], string>> {
  /** The Node host, with no trailing slash. Set only on a laptop. */
  JURY_HOST_URL?: string;
  JURY_HOST_SECRET?: string;
}
