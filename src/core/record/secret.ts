import { z } from "zod";

/** A value of the user's that only the sandbox and the owner's downloads get. */
export const Secret = z.object({
  /** What everyone else sees in its place. */
  placeholder: z.string(),
  /** In a masked record, the placeholder again. */
  value: z.string(),
  /** The name that it was given, or the kind of thing that it is. */
  name: z.string(),
  /** Where it was first found. Absent for the user's own words and tests. */
  place: z.object({ path: z.string(), line: z.number() }).optional(),
  /** The files that hold it. */
  paths: z.array(z.string()),
  /** A word in other use too, such as "admin". It is masked only where it stands as a secret. */
  ordinary: z.boolean().optional(),
  /** The user said that it is no secret. */
  unmasked: z.boolean().optional(),
});
export type Secret = z.infer<typeof Secret>;
