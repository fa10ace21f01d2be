import { z } from "zod";
import { Role } from "../record/debate.ts";
import { Budget, Preset } from "../record/event.ts";
import { Fault } from "../record/fault.ts";

/** The providers that are reached at an address, with a key where they want one. */
export const RemoteProvider = z.enum([
  "openai",
  "anthropic",
  "google",
  "openrouter",
  "ollama",
  "compatible",
]);
export type RemoteProvider = z.infer<typeof RemoteProvider>;

export const Provider = z.enum(["embedded", "workers-ai", "agent", ...RemoteProvider.options]);
export type Provider = z.infer<typeof Provider>;

/** `provider:model`, or a comma-separated list, as in `JURY_MODEL`. */
const ModelList = z.string().trim().min(1).max(1000);

/** The answer to `GET` and `PUT /api/settings`. It never holds a key. */
export const Settings = z.object({
  /** Null leaves the choice to `defaults`. */
  preset: Preset.nullable(),
  /** What is left out comes from the preset. */
  budget: Budget.partial(),
  /** A role that is left out has `defaults.model`. */
  models: z.partialRecord(Role, ModelList),
  providers: z.record(
    RemoteProvider,
    z.object({
      /** Where the key in use comes from. */
      key: z.enum(["settings", "environment"]).nullable(),
      /** The address in use. */
      baseUrl: z.string().nullable(),
    }),
  ),
  defaults: z.object({ preset: Preset, model: z.string() }),
  /** The providers that this server can reach: `embedded` on a laptop, `workers-ai` deployed. */
  available: z.array(Provider),
});
export type Settings = z.infer<typeof Settings>;

const ProviderChanges = z.partialRecord(
  RemoteProvider,
  z.strictObject({
    /** Null forgets the stored key. */
    key: z
      .string()
      .trim()
      .regex(/^[!-~]{1,4096}$/, "A key is one word of plain letters, digits and signs.")
      .nullish(),
    /** Null returns to the default. A key is sent only to the address that it was given for. */
    baseUrl: z.string().trim().max(2000).nullish(),
  }),
);

/** The body of `PUT /api/settings`. What is left out is kept; `budget` and `models` are replaced whole. */
export const SettingsChange = z.strictObject({
  preset: Preset.nullish(),
  budget: Budget.partial().strict().optional(),
  models: z.partialRecord(Role, ModelList).optional(),
  providers: ProviderChanges.optional(),
});
export type SettingsChange = z.infer<typeof SettingsChange>;

/** The body of `POST /api/settings/test`. `providers` are tried without being saved. */
export const ConnectionTest = z.strictObject({
  model: ModelList,
  providers: ProviderChanges.optional(),
});
export type ConnectionTest = z.infer<typeof ConnectionTest>;

export const ConnectionResult = z.discriminatedUnion("ok", [
  z.object({ ok: z.literal(true), ms: z.number(), note: z.string().optional() }),
  z.object({ ok: z.literal(false), fault: Fault }),
]);
export type ConnectionResult = z.infer<typeof ConnectionResult>;

/** The answer to `GET /api/settings/ollama`. Each `model` is ready to be put in `models`. */
export const OllamaOffer = z.object({
  found: z.boolean(),
  models: z.array(z.object({ model: z.string(), small: z.boolean() })),
});
export type OllamaOffer = z.infer<typeof OllamaOffer>;

/** A model that is at hand already. `change` is the body for `PUT /api/settings` that seats it in every role. */
export const Offer = z.object({
  /** Such as "Ollama" or "Anthropic". */
  source: z.string(),
  model: z.string(),
  isPaid: z.boolean(),
  change: SettingsChange,
});
export type Offer = z.infer<typeof Offer>;

/** The answer to `GET /api/settings/offers`. */
export const Offers = z.object({ offers: z.array(Offer) });
export type Offers = z.infer<typeof Offers>;
