import type { Frame } from "../../core/record/intake.ts";
import { COMPILE_ERROR } from "../../core/source/compiling.ts";
import type { Thrown } from "../../languages/report.ts";

/** A compiler's complaint, in the shape of an exception. */
export function compileException(message: string, frames: Frame[]): Thrown {
  return { types: [COMPILE_ERROR], message, frames, deliberate: false, assertion: false };
}
