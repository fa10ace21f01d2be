import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll } from "vitest";
import { runCheck } from "../../../src/checks/run-check.ts";
import { CheckResult, type CheckSpec, type Workspace } from "../../../src/core/record/check.ts";
import type { TestBody } from "../../../src/core/record/test.ts";
import { openBubblewrap } from "../../../src/local/sandbox/bubblewrap.ts";
import type { ProjectStore } from "../../../src/projects/contract.ts";
import type { Command } from "../../../src/sandbox/contract.ts";

const MAIN_FILES: Record<string, string> = {
  python: "solution.py",
  javascript: "solution.js",
  typescript: "solution.ts",
};

export const NO_PROJECTS: ProjectStore = {
  manifest: async () => [],
  read: async () => new Map(),
  layers: async () => [],
};

export function workspaceFor(language: string, code?: string): Workspace {
  const mainFile = MAIN_FILES[language] ?? "solution.txt";
  return { language, mainFile, files: code === undefined ? {} : { [mainFile]: code } };
}

export function call(source: string, expected?: string): Extract<TestBody, { form: "call" }> {
  return { form: "call", call: source, expected };
}

export function script(...lines: string[]): TestBody {
  return { form: "script", source: lines.join("\n") };
}

/** Opens a real sandbox for the file's tests. */
export function useChecks() {
  let dataDir: string;
  let backend: Awaited<ReturnType<typeof openBubblewrap>>;
  beforeAll(async () => {
    dataDir = await mkdtemp(join(tmpdir(), "jury-checks-"));
    backend = await openBubblewrap({ dataDir });
  });
  afterAll(async () => {
    await backend.close();
    await rm(dataDir, { recursive: true, force: true });
  });

  async function check(spec: CheckSpec) {
    let runs = 0;
    const sandbox = {
      run(command: Command) {
        runs++;
        return backend.run(command);
      },
    };
    const result = CheckResult.parse(await runCheck(spec, { sandbox, projects: NO_PROJECTS }));
    return { ...result, runs };
  }

  async function validate(
    language: string,
    code: string,
    bodies: TestBody[],
    { fresh = false, ...rest }: Partial<Workspace> & { fresh?: boolean } = {},
  ) {
    const workspace = { ...workspaceFor(language), ...rest };
    const tests = bodies.map((body, index) => ({ id: `t${index}`, origin: "user" as const, body }));
    const files = { [workspace.mainFile]: code };
    const result = await check({ type: "validate", workspace, files, tests, fresh });
    if (result.type !== "validate") throw new Error(JSON.stringify(result));
    const cells = Object.values(result.evidence.cells);
    const statuses = cells.map(({ status }) => status);
    return { ...result.evidence, cells, statuses, runs: result.runs };
  }

  return { check, validate };
}
