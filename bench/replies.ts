/**
 * Runs the proposal reader over real model replies, and counts those that give code which parses and
 * defines the wanted function. No code is run.
 *
 *   node bench/replies.ts --data DIR [--show KIND]
 */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gunzipSync } from "node:zlib";
import { runnerImport } from "vite";
import { z } from "zod";
import type * as Proposals from "../src/core/read/replies/proposal.ts";
import { splitReasoning } from "../src/core/read/replies/reasoning.ts";
import type * as Solutions from "../src/core/read/replies/solution.ts";
import type * as Definitions from "../src/core/source/definitions.ts";

// The product takes in its languages at build time, which takes Vite.
const load = async <Module>(path: string): Promise<Module> =>
  (await runnerImport<Module>(join(import.meta.dirname, "../src/core", path))).module;
const { readProposal } = await load<typeof Proposals>("read/replies/proposal.ts");
const { defines } = await load<typeof Solutions>("read/replies/solution.ts");
const { outline, parses } = await load<typeof Definitions>("source/definitions.ts");

const Reply = z.object({ language: z.string(), Signature: z.string(), answer: z.string() });

function kindOf({ language, Signature, answer }: z.infer<typeof Reply>): string {
  if (splitReasoning(answer).text.trim() === "") return "no-answer";
  const name = Signature.split("(")[0] ?? "";
  const mainFile = language === "python" ? "solution.py" : "solution.js";
  const entry = { shape: "function" as const, name, stub: null };
  const reading = readProposal(
    { text: answer, cut: false },
    { language, mainFile, entry, files: {} },
  );
  if ("unreadable" in reading) return "unreadable";
  const code = reading.files[mainFile] ?? "";
  if (!parses(language, code)) return "syntax-error";
  return defines(outline(language, code), name) ? "read" : "no-function";
}

const { values } = parseArgs({ options: { data: { type: "string" }, show: { type: "string" } } });
if (values.data === undefined) {
  console.error("Give the folder that holds replies.jsonl.gz: --data DIR");
  process.exit(2);
}
const lines = gunzipSync(readFileSync(join(values.data, "replies.jsonl.gz")))
  .toString()
  .trim()
  .split("\n");
const replies = lines.map((line) => Reply.parse(JSON.parse(line)));
const byKind = Map.groupBy(replies, kindOf);
for (const reply of byKind.get(values.show ?? "") ?? []) {
  console.log(`===== ${replies.indexOf(reply) + 1}: ${reply.language} ${reply.Signature}`);
  console.log(splitReasoning(reply.answer).text.replace(/[^\P{Cc}\n\t]/gu, ""));
}
for (const [kind, found] of byKind) console.log(`${kind}: ${found.length} of ${replies.length}`);
