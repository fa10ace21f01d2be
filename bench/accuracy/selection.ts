import { z } from "zod";
import { b4Score } from "../../src/core/case/b4.ts";
import { fenced } from "../../src/core/present/text.ts";
import { seededRandom, seedFrom, shuffled } from "../../src/core/random.ts";
import type { Seat } from "../../src/core/record/debate.ts";
import { type Checker, given, openingOf, type Speaker, tryCase } from "./try-case.ts";
import { readData } from "./data.ts";
import type { Trial } from "./report.ts";

/** A task with answers and assertions that models wrote before. `right` and `passes` are for marking only. */
export interface Pool {
  id: string;
  task: string;
  /** Whether examples that the task's text gives count as the user's tests. */
  keepsExamples: boolean;
  answers: { model: string; code: string; right: boolean; passes: string }[];
  assertions: string[];
}

const ASSERTIONS_A_TESTER = 15;
const UNLIMITED = { calls: 1e6, tokens: 1e9, seconds: 1e6 };

/** Twelve answers from several models. The task keeps its examples, as those models saw it. */
export function mixedPools(folder: string): Pool[] {
  const tasks = readData(
    folder,
    "humaneval",
    z.object({ task_id: z.string(), prompt: z.string() }),
  );
  const Answer = z.object({
    id: z.string(),
    program: z.string(),
    passes_humaneval: z.boolean(),
    passes: z.string(),
  });
  const Row = z.object({
    task_id: z.string(),
    candidates: z.array(Answer),
    tests: z.array(z.object({ asserts: z.array(z.string()) })),
  });
  return readData(folder, "pool", Row).map(({ task_id: id, candidates, tests }) => ({
    id,
    task: tasks.find(({ task_id }) => task_id === id)?.prompt ?? "",
    keepsExamples: true,
    answers: candidates.map(({ id, program, passes_humaneval, passes }) => ({
      model: id.split("/")[0] ?? id,
      code: program,
      right: passes_humaneval,
      passes,
    })),
    assertions: tests.flatMap(({ asserts }) => asserts),
  }));
}

/** A hundred samples of one model. Only generated tests count, though a few tasks define values in prose. */
export function codetPools(folder: string): Pool[] {
  const Prompt = z.object({ task_id: z.string(), prompt: z.string() });
  const prompts = readData(folder, "codet-code-prompts", Prompt);
  const Samples = z.object({ prompt: z.string(), samples: z.array(z.string()) });
  const solutions = readData(folder, "codet-solutions", Samples);
  const Row = z.object({
    task_id: z.string(),
    tests: z.array(z.string()),
    passes: z.array(z.string()),
    correct: z.array(z.boolean()),
  });
  return readData(folder, "codet-matrix", Row).map(({ task_id: id, tests, passes, correct }) => {
    const task = prompts.find(({ task_id }) => task_id === id)?.prompt ?? "";
    const samples = solutions.find(({ prompt }) => prompt === task)?.samples ?? [];
    const answers = samples.map((sample, index) => ({
      model: "codegen-16b",
      code: task + sample.split(/\n(?:class|def|#|if|print)/)[0],
      right: correct[index] === true,
      passes: passes[index] ?? "",
    }));
    return { id, task, keepsExamples: false, answers, assertions: tests };
  });
}

/** Each answer is one developer's reply, in a seeded order. Every other turn gets no reply. */
export async function select(pool: Pool, check: Checker): Promise<Trial> {
  const answers = shuffled(pool.answers, seededRandom(seedFrom(pool.id)));
  const batches = Map.groupBy(pool.assertions, (_, at) => Math.floor(at / ASSERTIONS_A_TESTER));
  const speeches = [
    ...answers.map((answer) => ({ role: "developer" as const, ...answer })),
    ...[...batches.values()].map((batch) => ({
      role: "tester" as const,
      model: answers[0]?.model ?? "",
      code: batch.join("\n"),
      right: false,
    })),
  ];
  const seats = speeches.map(
    ({ role, model }, at): Seat => ({ id: `${role}-${at + 1}`, role, model, small: false }),
  );
  const speechOf = (id: string | undefined) => speeches[seats.findIndex((seat) => seat.id === id)];
  const speak: Speaker = (_, seat, turn) => {
    const isFirst = ["propose", "tests"].includes(turn.name) && turn.id.endsWith("-1");
    return Promise.resolve(given(isFirst ? fenced(speechOf(seat.id)?.code ?? "", "python") : ""));
  };

  const request = { task: pool.task, kind: "build" as const, language: "python" };
  const opening = openingOf(pool.id, { ...request, budget: UNLIMITED }, seats);
  if (!pool.keepsExamples) opening.intake.examples = [];
  const { state, events } = await tryCase(opening, speak, check);
  const winner = state.proposals.get(state.verdict?.proposalId ?? "");
  return {
    id: pool.id,
    verdict: state.verdict,
    events,
    scores: {
      jury: { right: Number(speechOf(winner?.author)?.right ?? false) },
      B4: { right: shareRight(b4Choice(pool)) },
      random: { right: shareRight(answers) },
      "perfect pick": { right: Number(answers.some(({ right }) => right)) },
    },
  };
}

/** All the answers that B4 ties for first, from the data's own pass matrix. */
function b4Choice({ answers }: Pool): Pool["answers"] {
  const groups = [...Map.groupBy(answers, ({ passes }) => passes)].map(([row, members]) => ({
    members,
    size: members.length,
    passes: row.split("").map((cell) => cell === "1"),
  }));
  const scores = groups.map((group) => b4Score(group, groups));
  const best = Math.max(...scores);
  return groups
    .filter((_, at) => (scores[at] ?? 0) > best - 1e-9)
    .flatMap(({ members }) => members);
}

function shareRight(answers: Pool["answers"]): number {
  return answers.filter(({ right }) => right).length / answers.length;
}
