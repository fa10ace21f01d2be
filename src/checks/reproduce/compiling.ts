import type { ResultOf } from "../../core/record/check.ts";
import { COMPILE_ERROR, compilingTest } from "../../core/source/compiling.ts";
import { cellReader } from "../run/cell.ts";
import { runInspectedBatch } from "../run/inspected-batch.ts";
import type { Site } from "../run/site.ts";

/** The reproduction, if the untouched code does not compile. A compiler needs no second run. */
export async function compilingAttempt(
  site: Site,
  language: string,
): Promise<ResultOf<"reproduce">["attempts"]> {
  const body = compilingTest(language);
  const { trials } = await runInspectedBatch(site, { files: {}, bodies: [body] });
  return trials
    .map(cellReader(site, {}))
    .filter(({ behaviour }) => behaviour.exception?.type === COMPILE_ERROR)
    .map((cell) => ({ body, cell, reproduces: true }));
}
