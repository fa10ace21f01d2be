import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { startServer, type TestServer } from "../support/server.ts";
import { firstOrAll, slow } from "../support/slow.ts";

const RUN = join(import.meta.dirname, "../../scripts/run.mjs");

/** Zombies are left out: they have ended, and a container may have nobody to reap them. */
function liveProcesses(): { pid: number; parent: number }[] {
  return execFileSync("ps", ["-A", "-o", "pid=,ppid=,stat="], { encoding: "utf8" })
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => state && !state.startsWith("Z"))
    .map(([pid, parent]) => ({ pid: Number(pid), parent: Number(parent) }));
}

function family(root: number): number[] {
  const all = liveProcesses();
  const found = [root];
  for (const pid of found) found.push(...all.filter((p) => p.parent === pid).map((p) => p.pid));
  return found;
}

describe("beside a running server", () => {
  let server: TestServer;
  beforeAll(async () => {
    server = await startServer();
  });
  afterAll(() => server.close());

  it("serves the page at any path of the app", async () => {
    const page = await server.fetch("/cases/some-case");
    expect(page.headers.get("content-type")).toContain("text/html");
    expect(await page.text()).toContain("Code Jury");
  });

  it("names a busy port", async () => {
    const port = Number(new URL(server.url).port);
    await expect(startServer({ port })).rejects.toThrow(`Port ${port} is in use. Choose another`);
  });

  it("refuses its data folder to a second server, and goes on", async () => {
    await expect(startServer({ data: server.data })).rejects.toThrow(
      `Another Code Jury is using ${server.data}`,
    );
    expect((await server.fetch("/api/health")).status).toBe(200);
  });

  it("keeps its data through a hard kill, which leaves no stale lock", slow, async () => {
    const created = await server.post("/api/projects", { files: { "a.py": "a = 1\n" } });
    const project = (await created.json()) as { id: string };
    await server.restart();
    expect(await (await server.fetch(`/api/projects/${project.id}`)).json()).toEqual(project);
  });
});

it.for(firstOrAll(["SIGKILL", "SIGINT", "SIGHUP"] as const))(
  "leaves no process after %s",
  async (signal) => {
    const data = mkdtempSync(join(tmpdir(), "code-jury-test-"));
    const flags = ["--port", "0", "--data", data, "--model", "none"];
    const npmStart = spawn(process.execPath, [RUN, "start", ...flags]);
    onTestFinished(() => {
      npmStart.kill();
      rmSync(data, { recursive: true, force: true });
    });
    let output = "";
    npmStart.stdout.on("data", (chunk: Buffer) => (output += chunk.toString()));
    await expect
      .poll(() => output, { timeout: 50_000 })
      .toMatch(/ready at http:\/\/127\.0\.0\.1:\d+/);
    const started = family(npmStart.pid ?? 0);
    expect(started.length).toBeGreaterThanOrEqual(3);

    // A terminal that has closed takes no more output.
    if (signal === "SIGHUP") npmStart.stdout.destroy();
    npmStart.kill(signal);
    await once(npmStart, "exit");
    const survivors = (): object[] => liveProcesses().filter(({ pid }) => started.includes(pid));
    await expect.poll(survivors, { timeout: 10_000, interval: 200 }).toEqual([]);
  },
);
