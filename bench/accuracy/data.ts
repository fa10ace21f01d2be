import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { z } from "zod";

export class BenchError extends Error {}

/** The records of `NAME.jsonl.gz`. */
export function readData<Row>(folder: string, name: string, schema: z.ZodType<Row>): Row[] {
  const path = join(folder, `${name}.jsonl.gz`);
  if (!existsSync(path)) {
    throw new BenchError(
      `${path} is missing. docs/development/benchmarks.md says what it must hold.`,
    );
  }
  const lines = gunzipSync(readFileSync(path)).toString().split("\n");
  return lines.filter((line) => line !== "").map((line) => schema.parse(JSON.parse(line)));
}

export function numberOf(taskId: string): number {
  return Number(taskId.split("/").at(-1));
}
