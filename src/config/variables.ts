import { z } from "zod";
import { MODEL_VARIABLES, type ModelVariables } from "./model-variables.ts";

const Amount = z
  .string()
  .regex(/^(off|\d+(\.\d+)?)$/, 'expected a number, or "off"')
  .transform((text) => (text === "off" ? null : Number(text)))
  .optional();

const List = z
  .string()
  .transform((text) =>
    text
      .toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean),
  )
  .default([]);

const Address = z.url({ protocol: /^https?$/, error: "expected an http:// or https:// URL" });

/** What an operator can set, as environment variables. docs/team/operations.md explains each. */
const ServerSettings = z
  .object({
    JURY_PUBLIC_URL: Address.optional(),
    JURY_ACCESS_URL: Address.optional(),
    JURY_ACCESS_AUD: z.string().optional(),
    JURY_OPERATORS: List,
    JURY_GIT_HOSTS: List,
    JURY_MODEL_HOSTS: List,
    JURY_INSTALLS: z.stringbool().default(false),
    JURY_REQUESTS_PER_MINUTE: Amount,
    JURY_STRANGER_REQUESTS_PER_MINUTE: Amount,
    JURY_STORAGE_MB: Amount,
    JURY_OPEN_CASES: Amount,
    JURY_OPEN_TASKS: Amount,
    JURY_DAILY_TOKENS: Amount,
    JURY_DAILY_USD: Amount,
    JURY_RETENTION_DAYS: Amount,
    JURY_CONTAINERS: z.coerce.number().int().min(1).default(10),
    JURY_AI_GATEWAY: z.string().optional(),
    JURY_LOG: z.enum(["info", "error"]).optional(),
    JURY_ALERT_URL: Address.optional(),
    JURY_ALERT_FAULTS: Amount,
    JURY_ALERT_QUEUE_SECONDS: Amount,
    JURY_ALERT_DAILY_TOKENS: Amount,
    JURY_ALERT_DAILY_USD: Amount,
    JURY_WATCH_SECONDS: z.coerce.number().min(0.1).default(60),
  })
  .refine((settings) => !settings.JURY_ACCESS_URL === !settings.JURY_ACCESS_AUD, {
    path: ["JURY_ACCESS_AUD"],
    error: "set it together with JURY_ACCESS_URL, or neither",
  });
export type ServerSettings = z.infer<typeof ServerSettings>;

const SETTING_NAMES = ServerSettings.keyof().options;

type ServerVariables = Partial<Record<keyof ServerSettings, string>>;

/** The Worker's variables: the operator's, and those that the launcher or a deployment adds. */
export interface Config extends ModelVariables, ServerVariables {
  /** The Node host, with no trailing slash. Set everywhere but on Cloudflare. */
  JURY_HOST_URL?: string;
  JURY_HOST_SECRET?: string;
  /** Set by `serve --host`: the Node host is there, but loopback grants nothing. */
  JURY_TEAM?: string;
  /** Encrypts the providers' keys in D1. */
  JURY_SECRET?: string;
  /** The SHA-256 of the operator's first key. */
  JURY_OPERATOR_KEY_HASH?: string;
}

/** All that passes from the operator's environment to the Worker. */
export const WORKER_VARIABLES = [...MODEL_VARIABLES, ...SETTING_NAMES];

export class BadSetting extends Error {}

/** Throws a `BadSetting`, since a misspelt limit must not pass for no limit. */
export function serverSettings(
  variables: ServerVariables,
  defaults: Partial<ServerSettings> = {},
): ServerSettings {
  // wrangler.jsonc may give a number as a number.
  const given = SETTING_NAMES.map((name) => [
    name,
    String(variables[name] ?? "").trim() || defaults[name]?.toString(),
  ]);
  const { data, error } = ServerSettings.safeParse(Object.fromEntries(given));
  if (data) return data;
  const wrong = error.issues.map(({ path, message }) => `${path.join()} is not valid: ${message}.`);
  throw new BadSetting(wrong.join(" "));
}
