import * as fc from "fast-check";
import type { CaseRequest } from "../../../src/core/api/cases.ts";
import type { TestServer } from "../../support/server.ts";
import { disagreementOver, verdictOn } from "./hearing.ts";
import { snippetPasses } from "./plain-runs.ts";
import { nameIn, type Snippet } from "./snippet.ts";

const TASK = "Is this code right?";

const fenced = (language: string, source: string): string => `\`\`\`${language}\n${source}\`\`\``;

/** The ways in which a user brings the two. */
const ARRIVALS = {
  "in fields": ({ code, test }: Snippet) => ({ task: TASK, candidates: [{ code }], tests: [test] }),
  "as a file and a test that imports it": ({ codePath, code, importLine, test }: Snippet) => ({
    task: TASK,
    candidates: [{ files: { [codePath]: code } }],
    tests: [`${importLine}\n${test}`],
  }),
  "with the test in the message": ({ language, code, test }: Snippet) => ({
    task: `${TASK} It must pass this test:\n\n${fenced(language, test)}`,
    candidates: [{ code }],
  }),
  "both in the message": ({ language, code, test }: Snippet) => ({
    task: `${TASK}\n\n${fenced(language, code)}\n\nMy test:\n\n${fenced(language, test)}`,
  }),
} satisfies Record<string, (snippet: Snippet) => CaseRequest>;

export interface SnippetTrial extends Snippet {
  arrival: keyof typeof ARRIVALS;
}

export function snippetTrials(snippets: fc.Arbitrary<Snippet>): fc.Arbitrary<SnippetTrial> {
  return fc
    .tuple(snippets, nameIn(ARRIVALS))
    .map(([snippet, arrival]) => ({ ...snippet, arrival }));
}

/** Says how the jury and the plain runner disagree, if they do. */
export async function trySnippet(
  server: TestServer,
  trial: SnippetTrial,
): Promise<string | undefined> {
  const request = ARRIVALS[trial.arrival](trial);
  const [verdict, passes] = await Promise.all([
    verdictOn(server, { ...request, kind: "judge", language: trial.language }),
    snippetPasses(trial),
  ]);
  const because = `the test ${passes ? "passes" : "fails"} under plain ${trial.runner}`;
  return disagreementOver(verdict, { must: passes ? "succeed" : "not succeed", because });
}
