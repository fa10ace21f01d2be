import { defineConfig } from "vitest/config";

/** Generous, since files run side by side and sandboxes share the cores with them. */
const timeouts = { testTimeout: 120_000, hookTimeout: 120_000 };

function project(name: string, options: { globalSetup?: string } = {}) {
  return { test: { name, include: [`test/${name}/**/*.test.ts`], ...timeouts, ...options } };
}

/** These start the built product, each file on ports and in folders of its own. */
const built = { globalSetup: "test/support/build.mjs" };

export default defineConfig({
  test: {
    // Most tests wait on a process, so the default of one core kept free would halve a small machine.
    maxWorkers: "100%",
    projects: [
      project("browser", built),
      project("contract"),
      project("worker", built),
      project("unit"),
    ],
  },
});
