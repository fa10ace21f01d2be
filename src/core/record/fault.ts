import { z } from "zod";

/** Something that went wrong outside the code on trial. Both texts are whole sentences. */
export const Fault = z.object({ code: z.string(), message: z.string(), remedy: z.string() });
export type Fault = z.infer<typeof Fault>;
