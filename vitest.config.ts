import { join } from "node:path";
import { defineConfig } from "vitest/config";

// Every server and command that a test starts then reuses the compiled form of its modules.
process.env.NODE_COMPILE_CACHE ??= join(import.meta.dirname, "node_modules/.cache/compiled");

/** Generous, since files run side by side and sandboxes share the cores with them. */
const timeouts = { testTimeout: 120_000, hookTimeout: 120_000 };

function project(name: string, options: { globalSetup?: string; isolate?: boolean } = {}) {
  return { test: { name, include: [`test/${name}/**/*.test.ts`], ...timeouts, ...options } };
}

/** These start the built product, each file on ports and in folders of its own. */
const built = { globalSetup: "test/support/build.mjs" };

export default defineConfig({
  test: {
    // A test mostly waits on one process at a time, and the default would leave a core idle.
    maxWorkers: "100%",
    projects: [
      project("browser", built),
      project("contract"),
      // Loading the source again for each file would take longer than the tests.
      project("unit", { isolate: false }),
      project("worker", built),
    ],
  },
});
