// JURY_REFEREE=FACTOR:SEED, such as 20:7, multiplies the number of cases and chooses other ones.
import * as fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { startServer, type TestServer } from "../support/server.ts";
import { checkRunners } from "./referee/plain-runs.ts";
import { projectTrials, tryChange } from "./referee/project-trial.ts";
import { pythonSnippets } from "./referee/python-snippets.ts";
import { scriptSnippets } from "./referee/script-snippets.ts";
import { snippetTrials, trySnippet } from "./referee/snippet-trial.ts";
import { firstOrAll } from "../support/slow.ts";

const [factor = 1, seed = 1] = process.env.JURY_REFEREE?.split(":").map(Number) ?? [];

const RUNNERS = ["unittest", "pytest", "node"] as const;

let server: TestServer;
beforeAll(async () => {
  checkRunners();
  server = await startServer();
});
afterAll(() => server.close());

const settings = (runs: number, offset = 0) => ({
  seed: seed + offset,
  numRuns: runs * factor,
  plugins: [fc.unbiased()],
});

describe.concurrent("the jury and a plain run agree", { timeout: 300_000 * factor }, () => {
  it.for(firstOrAll(["Python", "JavaScript"] as const))(
    "on %s code and its test",
    async (language) => {
      const trials = snippetTrials(language === "Python" ? pythonSnippets : scriptSnippets);
      const agree = fc.property(trials, async (trial) => {
        expect(await trySnippet(server, trial)).toBeUndefined();
      });
      await fc.assert(agree, settings(5));
    },
  );

  it.for(firstOrAll(RUNNERS))("on a change to a %s project", async (runner) => {
    const agree = fc.property(projectTrials(runner), async (trial) => {
      expect(await tryChange(server, trial)).toBeUndefined();
    });
    // With one seed, every runner would meet the same changes.
    await fc.assert(agree, settings(1, RUNNERS.indexOf(runner)));
  });
});
