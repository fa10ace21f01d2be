import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll } from "vitest";
import { runCheck } from "../../../src/checks/run-check.ts";
import { defaultFile } from "../../../src/core/read/message/language.ts";
import { CheckResult, type CheckSpec, type Workspace } from "../../../src/core/record/check.ts";
import type { TestBody } from "../../../src/core/record/test.ts";
import { openSandbox } from "../../../src/local/sandbox/open.ts";
import type { ProjectStore } from "../../../src/projects/contract.ts";
import type { Command } from "../../../src/sandbox/contract.ts";

/** Shared by all test files and runs, so that a toolkit is made once. Its id holds its content. */
const dataDir = join(tmpdir(), `code-jury-test-layers-${userInfo().uid}`);

export const NO_PROJECTS: ProjectStore = {
  manifest: async () => [],
  read: async () => new Map(),
  layers: async () => [],
};

export function workspaceFor(language: string, code?: string): Workspace {
  const mainFile = defaultFile(language);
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
  let backend: Awaited<ReturnType<typeof openSandbox>>;
  beforeAll(async () => {
    backend = await openSandbox({ dataDir });
  });
  afterAll(() => backend.close());

  async function check(spec: CheckSpec) {
    let runs = 0;
    const sandbox = {
      run(command: Command) {
        if (command.installs === undefined) runs++;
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

  return { check, validate, run: (command: Command) => backend.run(command) };
}
