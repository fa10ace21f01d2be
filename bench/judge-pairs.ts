// Judges HumanEvalFix's pairs of right and buggy code through the HTTP API, with no model.
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Command, Option } from "commander";
import { z } from "zod";
import { CaseView } from "../src/core/api/cases.ts";
import { resultOf, testsOfRank } from "../src/core/case/results.ts";
import { foldEvents } from "../src/core/case/fold.ts";
import { seededRandom, seedFrom } from "../src/core/random.ts";
import type { CaseEvent } from "../src/core/record/event.ts";
import { startServer, type TestServer } from "../test/support/server.ts";

const DATA_FILES = {
  python: "humanevalfix-python.jsonl.gz",
  javascript: "humanevalfix-js.jsonl.gz",
};
type Language = keyof typeof DATA_FILES;

const Pair = z.object({
  task_id: z.string(),
  entry_point: z.string(),
  declaration: z.string(),
  canonical_solution: z.string(),
  buggy_solution: z.string(),
  example_test: z.string(),
});
type Pair = z.infer<typeof Pair>;

const Judgement = z.object({
  id: z.string(),
  /** `undecided` is any other ending without a winner, such as both answers being rejected. */
  result: z.enum(["right", "hung", "wrong", "undecided"]),
  outcome: z.string(),
  confidence: z.string(),
  /** One answer passes the examples and the other fails them. */
  separatedByExamples: z.boolean(),
  difference: z.string().nullable(),
  ms: z.number(),
});
type Judgement = z.infer<typeof Judgement>;

function parseLines<Row>(text: string, schema: z.ZodType<Row>): Row[] {
  const lines = text.split("\n").filter((line) => line !== "");
  return lines.map((line) => schema.parse(JSON.parse(line)));
}

async function bodyOf(request: Promise<Response>): Promise<unknown> {
  const response = await request;
  if (!response.ok) throw new Error(`${response.url}: ${await response.text()}`);
  return response.json();
}

async function judge(pair: Pair, language: Language, server: TestServer): Promise<Judgement> {
  const rightIndex = Math.floor(2 * seededRandom(seedFrom(pair.task_id))());
  const bodies = [pair.buggy_solution].toSpliced(rightIndex, 0, pair.canonical_solution);
  const began = performance.now();
  const filing = server.post("/api/cases", {
    task: `Which implementation of ${pair.entry_point} is right?`,
    kind: "judge",
    language,
    candidates: bodies.map((body) => ({ code: pair.declaration + body })),
    tests: pair.example_test.trim() === "" ? [] : [pair.example_test],
  });
  const { id } = z.object({ id: z.string() }).parse(await bodyOf(filing));

  let view: CaseView;
  do view = CaseView.parse(await bodyOf(server.fetch(`/api/cases/${id}?wait=120`)));
  while (view.status === "open");
  const ms = Math.round(performance.now() - began);

  const record = await bodyOf(server.fetch(`/api/cases/${id}/events`));
  const state = foldEvents((record as { events: CaseEvent[] }).events);
  const passes = [...state.proposals.values()].map((proposal) =>
    testsOfRank(state, "required").every((test) => resultOf(state, proposal, test) === "pass"),
  );
  const { outcome = "none", confidence = "none", winner, difference } = view.verdict ?? {};
  return {
    id: pair.task_id,
    result: resultFor(outcome, winner, rightIndex),
    outcome,
    confidence,
    separatedByExamples: new Set(passes).size > 1,
    difference: difference?.input ?? null,
    ms,
  };
}

function resultFor(
  outcome: string,
  winner: number | undefined,
  right: number,
): Judgement["result"] {
  if (outcome === "hung") return "hung";
  if (winner === undefined || !["verified", "supported"].includes(outcome)) return "undecided";
  return winner === right ? "right" : "wrong";
}

function summarise(judgements: Judgement[]): Record<string, number> {
  const count = (rows: Judgement[], result: Judgement["result"]): number =>
    rows.filter((row) => row.result === result).length;
  const separated = judgements.filter((row) => row.separatedByExamples);
  const rest = judgements.filter((row) => !row.separatedByExamples);
  const confident = judgements.filter((row) => row.confidence === "high");
  const times = judgements.map((row) => row.ms).toSorted((first, second) => first - second);
  return {
    Pairs: judgements.length,
    Right: count(judgements, "right"),
    Hung: count(judgements, "hung"),
    Wrong: count(judgements, "wrong"),
    Undecided: count(judgements, "undecided"),
    "Separated by the examples": separated.length,
    "  of which right": count(separated, "right"),
    "Not separated by the examples": rest.length,
    "  of which with a separating input": rest.filter((row) => row.difference !== null).length,
    "Wrong with high confidence": count(confident, "wrong"),
    "Median ms": times[Math.floor(times.length / 2)] ?? 0,
  };
}

const options = new Command("judge-pairs")
  .requiredOption(
    "--data <dir>",
    `the folder that holds ${Object.values(DATA_FILES).join(" and ")}`,
  )
  .addOption(new Option("--language <name>").choices(Object.keys(DATA_FILES)).default("python"))
  .option("--results <dir>", "a run resumes from what is here", join(tmpdir(), "code-jury-bench"))
  .option("--only <numbers...>", "the numbers of the pairs to judge, in place of all")
  .parse()
  .opts<{ data: string; language: Language; results: string; only?: string[] }>();

const dataFile = join(options.data, DATA_FILES[options.language]);
if (!existsSync(dataFile)) {
  console.error(`${dataFile} is missing. docs/development/benchmarks.md says how to get it.`);
  process.exit(2);
}
mkdirSync(options.results, { recursive: true });
const resultsFile = join(options.results, `judge-pairs-${options.language}.jsonl`);
const judgements = existsSync(resultsFile)
  ? parseLines(readFileSync(resultsFile, "utf8"), Judgement)
  : [];
const waiting = parseLines(gunzipSync(readFileSync(dataFile)).toString(), Pair)
  .filter((pair) => options.only?.some((number) => pair.task_id.endsWith(`/${number}`)) ?? true)
  .filter((pair) => !judgements.some(({ id }) => id === pair.task_id));

if (waiting.length > 0) {
  const server = await startServer({ model: "none" });
  try {
    for (const pair of waiting) {
      const judgement = await judge(pair, options.language, server);
      judgements.push(judgement);
      appendFileSync(resultsFile, `${JSON.stringify(judgement)}\n`);
      console.error(`${judgement.id}\t${judgement.result}\t${judgement.difference ?? ""}`);
    }
  } finally {
    await server.close();
  }
}
console.table(summarise(judgements));
console.log(`Each pair's result is in ${resultsFile}`);
