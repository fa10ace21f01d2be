import type { Cell } from "../../core/record/evidence.ts";
import type { TestBody } from "../../core/record/test.ts";
import { showTest } from "../../core/source/show-test.ts";
import type { Language } from "../../languages/language.ts";
import type { Sources } from "./reported-place.ts";

/** One run of an attempt, with all that is needed to hold it against the report. */
export interface Trial {
  body: TestBody;
  cell: Cell;
  /** The exception's own type and those that it inherits from. */
  types: string[];
  /** The exception's message, without the notes that its cell adds for a reader. */
  message: string;
  /** The exception came from the user's code, and not from the attempt. */
  isOwn: boolean;
  failedOnLoad: boolean;
  sources: Sources;
  reader: Pick<Language, "signatures" | "calls" | "write" | "hasBareWords">;
  /** Of every file that the user gave. */
  paths: string[];
  /** The code is a stored project, of which `sources` and `paths` hold only a part. */
  isProject: boolean;
}

export function sourceOf({ body, sources }: Trial): string {
  return body.form === "program" ? "" : showTest(body, sources.language);
}
