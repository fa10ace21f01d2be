/** The environment variables that choose a model and reach it. The launcher passes them to the Worker. */
export const MODEL_VARIABLES = [
  "JURY_MODEL",
  "JURY_BASE_URL",
  "JURY_API_KEY",
  "JURY_STALL_SECONDS",
  "OPENAI_API_KEY",
  "OPENAI_BASE_URL",
  "ANTHROPIC_API_KEY",
  "ANTHROPIC_BASE_URL",
  "GEMINI_API_KEY",
  "GOOGLE_GENERATIVE_AI_API_KEY",
  "GOOGLE_GEMINI_BASE_URL",
  "OPENROUTER_API_KEY",
  "OPENROUTER_BASE_URL",
  "OLLAMA_API_KEY",
  "OLLAMA_HOST",
] as const;

export type ModelVariables = Partial<Record<(typeof MODEL_VARIABLES)[number], string>>;
