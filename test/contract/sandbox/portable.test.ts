import { afterAll, expect, test, vi } from "vitest";
import { script, useChecks } from "../checks/checking.ts";

vi.stubEnv("JURY_SANDBOX", "portable");
afterAll(() => vi.unstubAllEnvs());
const { validate } = useChecks();

test("JavaScript that needs what the portable backend lacks neither passes nor fails", async () => {
  const { statuses } = await validate("javascript", "function one() { return 1; }", [
    script('(await import("node:child_process")).execFileSync("true");'),
    script('new (await import("node:worker_threads")).Worker("1", { eval: true });'),
    script('(await import("node:http")).createServer().listen(0, "127.0.0.1").close();'),
    script('(await import("node:fs")).symlinkSync("a", "b");'),
    script("assert.equal(one(), 1);"),
  ]);
  expect(statuses).toEqual(["blocked", "blocked", "blocked", "blocked", "pass"]);
});

test("Pyodide's 32 bits fail no right Python", { timeout: 120_000 }, async () => {
  const code = "import sys\ndef least(xs):\n    return min([sys.maxsize, *xs])\n";
  const bodies = [
    script("assert least([10**10]) == 10**10"),
    script(
      "import gzip",
      "assert gzip.GzipFile(fileobj=__import__('io').BytesIO(gzip.compress(b'a'))).read() == b'a'",
    ),
    script("assert len(range(10**10)) == 10**10"),
    script("import socket", "socket.socket().bind(('127.0.0.1', 0))"),
    script("assert least([1]) == 2"),
  ];
  const { statuses } = await validate("python", code, bodies, { limits: { timeoutMs: 30_000 } });
  expect(statuses).toEqual(["pass", "pass", "blocked", "blocked", "wrong"]);
});
