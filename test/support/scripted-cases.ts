import type { CaseRequest } from "../../src/core/api/cases.ts";
import { fenced, type ModelCall } from "./scripted-model.ts";

/**
 * Cases with known verdicts, and one script that plays them all at once. The function's name,
 * such as `half_split_7`, tells the script which case a prompt belongs to, and keeps the cases'
 * checks out of each other's cache.
 */
export interface Matter {
  name: string;
  request: CaseRequest;
  outcome: string;
  /** A line of the winning code. */
  wins?: string;
}

const DOWN = "n // 2";
const UP = "(n + 1) // 2";
const WRONG = "n - 1";

const source = (name: string, result: string): string => `def ${name}(n):\n    return ${result}\n`;
const wanted = (name: string): string =>
  `Write a Python function ${name}(n) that halves a whole number.`;

const MATTERS = {
  /** Three developers agree. */
  plain: (name) => ({
    request: { task: `${wanted(name)} ${name}(4) gives 2.` },
    outcome: "verified",
    wins: DOWN,
  }),
  /** One developer is wrong and revises, and the jury votes. */
  debated: (name) => ({
    request: { task: `${wanted(name)} ${name}(4) gives 2.` },
    outcome: "verified",
    wins: DOWN,
  }),
  fix: (name) => ({
    request: {
      task: `${name} is wrong. Fix it.`,
      kind: "fix",
      files: { "sums.py": source(name, WRONG) },
      tests: [`assert ${name}(10) == 5`],
    },
    outcome: "verified",
    wins: DOWN,
  }),
  judge: (name) => ({
    request: {
      task: `Which ${name} is right?`,
      candidates: [WRONG, DOWN].map((result) => ({ code: source(name, result) })),
      tests: [`assert ${name}(10) == 5`],
    },
    outcome: "verified",
    wins: DOWN,
  }),
  untested: (name) => ({ request: { task: wanted(name) }, outcome: "supported", wins: DOWN }),
  /** One developer rounds up and another down, and nobody can say which is wanted. */
  split: (name) => ({
    request: { task: `${wanted(name)} ${name}(4) gives 2.`, preset: "quick" },
    outcome: "hung",
  }),
  hopeless: (name) => ({
    request: { task: wanted(name), tests: [`assert ${name}(4) == 2`], preset: "quick" },
    outcome: "rejected",
  }),
} satisfies Record<string, (name: string) => Omit<Matter, "name">>;

export type MatterKind = keyof typeof MATTERS;
export const MATTER_KINDS = Object.keys(MATTERS) as MatterKind[];

export function matter(kind: MatterKind, number: number): Matter {
  const name = `half_${kind}_${number}`;
  return { name, ...MATTERS[kind](name) };
}

export function matterNamedIn(prompt: string): string {
  return /half_[a-z]+_\d+/.exec(prompt)?.[0] ?? "";
}

/** What each developer first proposes. Nothing stands for a reply with no code. */
const PROPOSED: Record<string, (string | undefined)[]> = {
  debated: [DOWN, "n >> 1", WRONG],
  split: [DOWN, UP, undefined],
  hopeless: [WRONG, WRONG, WRONG],
};

export function scriptedReply({ prompt, seat, turn }: ModelCall): string | undefined {
  const name = matterNamedIn(prompt);
  const kind = name.split("_")[1] ?? "";
  const code = (result?: string): string =>
    result ? fenced("python", source(name, result)) : "No idea.";
  switch (turn) {
    case "propose":
      return code((PROPOSED[kind] ?? [DOWN, DOWN, DOWN])[Number(seat.at(-1)) - 1]);
    case "revise":
      return code(kind === "hopeless" ? WRONG : DOWN);
    case "tests":
      return fenced("python", kind === "split" ? `${name}(3)` : `assert ${name}(8) == 4`);
    case "reproduce":
      return fenced("python", `assert ${name}(2) == 1`);
    case "vote":
      return `Answer: ${/^([A-D])\. (?:(?!^[A-D]\. )[^])*n \/\/ 2/m.exec(prompt)?.[1] ?? "A"}`;
    default:
      return undefined;
  }
}
