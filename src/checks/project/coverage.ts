import type { Workspace } from "../../core/record/check.ts";
import type { Coverage } from "../../core/record/evidence.ts";
import type { Sandbox } from "../../sandbox/contract.ts";
import type { CheckContext } from "../context.ts";
import { installTree } from "./installed-tree.ts";
import { onlyTests, runTests, type TestRequest, type TestRun } from "./run-tests.ts";
import { isTestFile } from "../../core/source/test-paths.ts";
import type { SourceLine } from "../../languages/ecosystem.ts";
import { FRAMEWORKS } from "../../languages/ecosystems.ts";

const TESTS_TRACED = 20;
const LINES = ".jury/lines.txt";
const ALWAYS_EQUAL = ".jury/always-equal.txt";

export interface TracedCoverage extends Coverage {
  /** By line, how many of the tests ran it. It is 1 where a runner cannot tell its tests apart. */
  tests: Map<number, number>;
}

/**
 * The lines of the project's own source that the named tests run, or nothing where that cannot be
 * measured. `uncovered` is left empty.
 */
export async function coverageOfTests(
  workspace: Workspace,
  names: string[],
  context: CheckContext,
): Promise<TracedCoverage[]> {
  if (!workspace.testCommand || names.length === 0) return [];
  const tree = await installTree(workspace, context);
  if (tree.type === "unavailable") return [];

  const chosen = names.slice(0, TESTS_TRACED);
  const request = onlyTests({ workspace, tree, command: workspace.testCommand }, chosen);
  const { places } = await traceTests(request, context.sandbox);
  const own = new Set(await tree.project.paths());
  return [...Map.groupBy(places, (place) => place.path)]
    .filter(([path]) => own.has(path) && !isTestFile(path))
    .map(([path, found]) => {
      const byLine = [...Map.groupBy(found, (place) => place.line)];
      const tests = new Map(
        byLine.map(([line, all]) => [line, Math.min(all.length, chosen.length)]),
      );
      return { path, covered: [...tests.keys()].sort((a, b) => a - b), uncovered: [], tests };
    });
}

/** Runs a test command with coverage, which may change how it ends, so no verdict rests on this run. */
export async function traceTests(
  given: TestRequest,
  sandbox: Sandbox,
): Promise<{ run: TestRun; places: SourceLine[]; alwaysEqual: SourceLine[] }> {
  let request: TestRequest = { ...given, collect: [LINES, ALWAYS_EQUAL] };
  for (const frameworks of FRAMEWORKS)
    request = adjusted(request, frameworks.traced?.(request.command));
  const run = await runTests(request, sandbox);
  const { collected } = run.result;
  const profiled = FRAMEWORKS.flatMap((frameworks) => frameworks.linesRun?.(collected) ?? []);
  return {
    run,
    places: [...hookedLines(collected[LINES]), ...profiled],
    alwaysEqual: hookedLines(collected[ALWAYS_EQUAL]),
  };
}

function adjusted(
  request: TestRequest,
  { command, env, collect = [] }: Partial<TestRequest> = {},
): TestRequest {
  return {
    ...request,
    command: command ?? request.command,
    env: { ...request.env, ...env },
    collect: [...(request.collect ?? []), ...collect],
  };
}

function hookedLines(text = ""): SourceLine[] {
  return [...text.matchAll(/^(.+):(\d+)$/gm)].map(([, path = "", line]) => ({
    path,
    line: Number(line),
  }));
}
