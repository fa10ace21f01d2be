import { availableParallelism } from "node:os";
import { join } from "node:path";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

// Every server and command that a test starts then reuses the compiled form of its modules.
process.env.NODE_COMPILE_CACHE ??= join(import.meta.dirname, "node_modules/.cache/compiled");

/** Generous, since files run side by side and sandboxes share the cores with them. */
const timeouts = { testTimeout: 120_000, hookTimeout: 120_000 };

function project(name: string, options: { globalSetup?: string; isolate?: boolean } = {}) {
  return { test: { name, include: [`test/${name}/**/*.test.ts`], ...timeouts, ...options } };
}

/** These start the built product, each file on ports and in folders of its own. */
const built = { globalSetup: "test/support/build.mjs" };

/** Unit tests go last: their files are short, so no core waits while another ends a long one. */
class ShortFilesLast extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isUnit = (file: TestSpecification): number => Number(file.project.name === "unit");
    return (await super.sort(files)).toSorted((first, second) => isUnit(first) - isUnit(second));
  }
}

export default defineConfig({
  test: {
    // A test runs one process at a time, and often waits on a timer. The extra worker fills those gaps.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: ShortFilesLast },
    globalSetup: "test/support/quick-python.mjs",
    projects: [
      project("browser", built),
      project("contract"),
      // Loading the source again for each file would take longer than the tests.
      project("unit", { isolate: false }),
      project("worker", built),
    ],
  },
});
