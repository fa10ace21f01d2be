import type { Span } from "../record/files.ts";
import type { Intake } from "../record/intake.ts";

/** What a reply is an answer to. `spans` are the definitions that the model was shown. */
export type Target = Pick<Intake, "language" | "mainFile" | "entry" | "files"> & { spans?: Span[] };
