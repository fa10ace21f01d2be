import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { folderWith, MAIN, repositoryWith, start } from "../support/command.ts";
import { startServer } from "../support/server.ts";
import { slow } from "../support/slow.ts";

let server;
beforeAll(async () => {
  server = await startServer({ env: { JURY_SANDBOX: "landlock", JURY_MODEL: "none" } });
});
afterAll(() => server.close());

async function verdictOf(cwd, ...words) {
  const ran = await start([process.execPath, MAIN, ...words, "--json", "--url", server.url], {
    cwd,
  });
  return JSON.parse(ran.stdout).verdict;
}

const LOCKED =
  "import multiprocessing\n\ndef double(n):\n    with multiprocessing.Lock():\n        return 2 * n\n";

test("a change that only the sandbox stops is neither rejected nor verified", slow, async () => {
  const repository = repositoryWith({
    "sums.py": "def double(n):\n    return n + n\n",
    "test_sums.py": "from sums import double\n\ndef test_double():\n    assert double(7) == 14\n",
  });
  writeFileSync(join(repository, "sums.py"), LOCKED);
  const verdict = await verdictOf(repository, "review");
  expect(["rejected", "verified"]).not.toContain(verdict.outcome);
  expect(verdict.unchecked.join()).toMatch(/test_double.*The sandbox refused/);
});

test("a rival that the sandbox stops is not said to have lost on the evidence", async () => {
  const folder = folderWith({
    "a.py": LOCKED,
    "b.py": "def double(n):\n    return 14\n",
    "check.py": "assert double(7) == 14\n",
  });
  const verdict = await verdictOf(folder, "judge", "a.py", "b.py", "--tests", "check.py");
  expect(verdict.confidence).toBe("low");
  expect(verdict.unchecked.join()).toMatch(/could not be run in full.*The sandbox refused/);
});
