import { z } from "zod";
import { RemoteProvider, Settings } from "../core/api/settings.ts";

const StoredProvider = z.object({
  baseUrl: z.string().optional(),
  /** With the address that it was given for. */
  key: z.object({ value: z.string(), baseUrl: z.string() }).optional(),
});
export type StoredProvider = z.infer<typeof StoredProvider>;

/** One owner's choice of models and budget, with their keys. */
export const StoredSettings = Settings.pick({ preset: true, budget: true, models: true }).extend({
  providers: z.partialRecord(RemoteProvider, StoredProvider),
});
export type StoredSettings = z.infer<typeof StoredSettings>;
