import type { Workspace } from "../../core/record/check.ts";
import type { Coverage } from "../../core/record/evidence.ts";
import type { Sandbox } from "../../sandbox/contract.ts";
import type { CheckContext } from "../context.ts";
import { installTree } from "./installed-tree.ts";
import { runTests, type TestRequest, type TestRun } from "./run-tests.ts";
import { isTestFile } from "../../core/source/test-paths.ts";

const TESTS_TRACED = 20;
const LINES = ".jury/lines.txt";
const ALWAYS_EQUAL = ".jury/always-equal.txt";
const GO_PROFILE = ".jury/cover.out";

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
  const pattern = chosen.map(titlePattern).join("|");
  const goTests = chosen.map((name) => /> (\w+)/.exec(name)?.[1] ?? ".*").join("|");
  const command = workspace.testCommand.replace(
    /\bgo test\b/,
    () => `go test -run '^(${goTests})$'`,
  );
  const env = {
    JURY_CHOSEN_TESTS: JSON.stringify(chosen),
    JURY_CHOSEN_PATTERN: pattern,
    NODE_OPTIONS: `--test-name-pattern=${JSON.stringify(pattern)}`,
  };
  const { places } = await traceTests({ workspace, tree, command, env }, context.sandbox);
  const own = new Set(tree.project.paths);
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

interface FileLine {
  path: string;
  line: number;
}

/** Runs a test command with coverage, which may change how it ends, so no verdict rests on this run. */
export async function traceTests(
  request: TestRequest,
  sandbox: Sandbox,
): Promise<{ run: TestRun; places: FileLine[]; alwaysEqual: FileLine[] }> {
  const command = request.command.replace(
    /\bgo test\b/,
    `$& -coverpkg=./... -coverprofile=/workspace/${GO_PROFILE}`,
  );
  const env = { ...request.env, NODE_V8_COVERAGE: "/tmp/v8-coverage" };
  const collect = [LINES, ALWAYS_EQUAL, GO_PROFILE, "go.mod"];
  const run = await runTests({ ...request, command, env, collect }, sandbox);
  const {
    [LINES]: lines = "",
    [ALWAYS_EQUAL]: returns = "",
    [GO_PROFILE]: profile = "",
    "go.mod": goMod = "",
  } = run.result.collected;
  return {
    run,
    places: [...hookedLines(lines), ...goLines(profile, goMod)],
    alwaysEqual: hookedLines(returns),
  };
}

/** Matches a JavaScript test's full title, whichever way its runner joins the parts. */
function titlePattern(name: string): string {
  const titles = name
    .replace(/ #\d+$/, "")
    .split(" > ")
    .slice(1);
  const escaped = titles.map((title) => title.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  return `${escaped.join(" (?:> )?")}$`;
}

function hookedLines(text: string): FileLine[] {
  return [...text.matchAll(/^(.+):(\d+)$/gm)].map(([, path = "", line]) => ({
    path,
    line: Number(line),
  }));
}

function goLines(profile: string, goMod: string): FileLine[] {
  const module = /^module\s+(\S+)/m.exec(goMod)?.[1] ?? "";
  const blocksRun = profile.matchAll(/^(.+):(\d+)\.\d+,(\d+)\.\d+ \d+ [1-9]\d*$/gm);
  return [...blocksRun].flatMap(([, file = "", first, last]) =>
    Array.from({ length: Number(last) - Number(first) + 1 }, (_, offset) => ({
      path: file.slice(module.length + 1),
      line: Number(first) + offset,
    })),
  );
}
