import { afterAll, beforeAll } from "vitest";
import type { CheckContext } from "../../../../src/checks/context.ts";
import { takeBaseline } from "../../../../src/checks/baseline/baseline.ts";
import { coverageOfTests } from "../../../../src/checks/project/coverage.ts";
import { runSuite } from "../../../../src/checks/project/run-suite.ts";
import { reach } from "../../../../src/checks/reach/reach.ts";
import type { SpecOf, Workspace } from "../../../../src/core/record/check.ts";
import type { Files } from "../../../../src/core/record/files.ts";
import type { Test } from "../../../../src/core/record/test.ts";
import type { LocalBackend } from "../../../../src/local/sandbox/local-backend.ts";
import { openSandbox } from "../../../../src/local/sandbox/open.ts";
import { temporaryFolder } from "../../sandbox/machine.ts";
import { contextOverFolders, storeProject } from "./folder-projects.ts";

/** Stored projects in a real sandbox, for one test file. */
export function projectTrials() {
  const dataDir = temporaryFolder();
  let backend: LocalBackend;
  beforeAll(async () => {
    backend = await openSandbox({ dataDir });
  });
  afterAll(() => backend.close());
  const context = (): CheckContext => contextOverFolders(backend);

  async function store(files: Files, settings: Partial<Workspace> = {}): Promise<Workspace> {
    const { id: projectId, testCommand: detected } = await storeProject(dataDir, files);
    const testCommand = detected ?? undefined;
    return { language: "text", mainFile: "", files: {}, projectId, testCommand, ...settings };
  }

  /** Takes the baseline. A proposal's cells are `suite` and each test that failed in it. */
  async function begin(files: Files, settings?: Partial<Workspace>) {
    const workspace = await store(files, settings);
    const taken = await takeBaseline({ type: "baseline", workspace }, context());
    if (taken.type !== "baseline") throw new Error(taken.fault.message);
    const baseline = taken.suite;
    const failing = baseline.results
      .filter(({ status }) => status === "fail")
      .map(({ name }) => name);
    const tests: Test[] = [
      { id: "suite", origin: "project", body: { form: "suite", count: 0 } },
      ...failing.map(
        (name): Test => ({ id: name, origin: "project", body: { form: "project", name } }),
      ),
    ];
    return {
      baseline,
      statuses: Object.fromEntries(baseline.results.map(({ name, status }) => [name, status])),
      coverage: () => coverageOfTests(workspace, failing, context()),
      reach(changed: Files) {
        const spec = { type: "reach", workspace, before: files, files: changed, baseline } as const;
        return reach({ ...spec, tests: tests.slice(0, 1), movesSuite: false }, context());
      },
      async propose(files: Files, earlier?: SpecOf<"validate">["earlier"]) {
        const spec = { type: "validate", workspace, files, tests, baseline, earlier } as const;
        const result = await runSuite({ ...spec, fresh: earlier !== undefined }, context());
        if (result.type !== "validate") throw new Error(result.fault.message);
        const statuses = Object.values(result.evidence.cells).map((cell) => cell.status);
        return { ...result.evidence, statuses };
      },
    };
  }

  return { dataDir, context, store, begin };
}
