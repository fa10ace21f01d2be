import { randomUUID } from "node:crypto";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { startHostServer } from "../../../src/local/host-server.ts";
import { openBubblewrap } from "../../../src/local/sandbox/bubblewrap.ts";
import { startSandboxHost } from "../../../src/local/sandbox/host.ts";
import { findJail } from "../../../src/local/sandbox/jail.ts";
import { SUPERVISOR_SOURCE } from "../../../src/local/sandbox/supervise.ts";
import { findTools, supervisingPython } from "../../../src/local/sandbox/toolchain.ts";
import { openSandbox } from "../../../src/local/sandbox/open.ts";
import { readRegistrySettings } from "../../../src/local/sandbox/registry-settings.ts";
import { supervise } from "../../../src/local/sandbox/supervise.ts";
import { BATCH_PROGRAM, type Command, SandboxFault } from "../../../src/sandbox/contract.ts";
import { hostBackend } from "../../../src/sandbox/host-client.ts";
import { countProcesses, putOnPath, temporaryFolder } from "./machine.ts";

const dataDir = temporaryFolder();
const WAIT = { timeout: 20_000 };
afterEach(() => vi.unstubAllEnvs());

function shell(script: string): Command {
  const limits = { timeoutMs: 50_000, memoryMb: 256, outputBytes: 1000 };
  return { argv: ["sh", "-c", script], files: {}, limits };
}

async function serve() {
  const host = await startSandboxHost({ dataDir });
  const server = await startHostServer({ "/sandbox": host.app });
  onTestFinished(async () => {
    await host.close();
    await server.close();
  });
  return { host, server, backend: hostBackend(server.url, server.secret) };
}

test("a long run delays no other, and ends when its request is aborted or the host closes", async () => {
  const { host, backend } = await serve();
  const [aborted, closed] = [randomUUID(), randomUUID()];
  const abort = new AbortController();
  const outcomes = Promise.allSettled([
    backend.run(shell(`sleep 45; : ${aborted}`), abort.signal),
    backend.run(shell(`sleep 45; : ${closed}`)),
  ]);
  await expect.poll(() => countProcesses(aborted) * countProcesses(closed), WAIT).toBe(1);
  expect((await backend.run(shell("echo quick"))).stdout).toBe("quick\n");

  abort.abort();
  await expect.poll(() => countProcesses(aborted), WAIT).toBe(0);
  expect(countProcesses(closed)).toBe(1);
  await host.close();
  await expect.poll(() => countProcesses(closed), WAIT).toBe(0);
  const fault = { status: "rejected", reason: expect.any(SandboxFault) };
  expect(await outcomes).toEqual([fault, fault]);
});

test("without bubblewrap the host starts, and each run is a fault with the remedy", async () => {
  vi.stubEnv("PATH", dataDir);
  const { server, backend } = await serve();
  expect(await backend.status()).toMatchObject({ backend: "none", ready: false });
  await expect(backend.run(shell("true"))).rejects.toThrow(/apt install bubblewrap/);
  await expect(hostBackend(server.url, "wrong").run(shell("true"))).rejects.toThrow(SandboxFault);
});

test("a bubblewrap that the kernel refuses is reported with its own words", async () => {
  putOnPath(dataDir, "bwrap", "echo 'no uid map' >&2; exit 1");
  const sandbox = await openBubblewrap({ dataDir });
  await expect(sandbox.run(shell("true"))).rejects.toThrow(/no uid map.*user namespaces/);

  expect(await (await openSandbox({ dataDir })).status()).toMatchObject({
    backend: "landlock",
    ready: true,
    gaps: expect.arrayContaining([expect.stringContaining("no socket")]),
    stronger: expect.stringMatching(/no uid map.*user namespaces/),
  });
  expect(await (await openSandbox({ dataDir, shared: true })).status()).toMatchObject({
    backend: "none",
    problem: expect.stringMatching(/user namespaces.*--host/),
  });
});

test("a backend that lets a probe through is not used, and nor is an unknown one", async () => {
  const python = supervisingPython(await findTools());
  // It makes no jail, and runs the supervisor in a folder.
  const supervisor = `import sys, json, io; sys.path.insert(0, "${SUPERVISOR_SOURCE}"); import main, machine
main.Jail = lambda command: machine.Folder({"folder": "${dataDir}/open"}); main.main()`;
  putOnPath(
    dataDir,
    "bwrap",
    `[ $1 != --help ] || exec echo --tmp-overlay; mkdir -p ${dataDir}/open/tmp; cd ${dataDir}/open; exec ${python} -Bc '${supervisor}'`,
  );
  for (const [name, problem] of [
    ["bubblewrap", /failed "Hides the machine's files"/],
    ["seatbelt", /part of macOS/],
    ["docker", /use one of bubblewrap/],
  ] as const) {
    vi.stubEnv("JURY_SANDBOX", name);
    const status = await (await openSandbox({ dataDir })).status();
    expect(status).toMatchObject({ ready: false, problem: expect.stringMatching(problem) });
  }
});

test("the portable backend closes what Node's permissions leave open", async () => {
  vi.stubEnv("JURY_SANDBOX", "portable");
  const sandbox = await openSandbox({ dataDir });
  const outside = JSON.stringify(join(dataDir, "outside.db"));
  const source = `const { DatabaseSync } = require("node:sqlite");
    for (const attempt of [
      () => process.kill(${process.pid}, 0),
      () => new DatabaseSync(${outside}),
      () => new DatabaseSync(":memory:").prepare("VACUUM INTO ?").run(${outside}),
      () => dgram.createSocket("udp4").bind(0, "127.0.0.1").unref(),
      () => new DatabaseSync(":memory:"),
    ]) try { attempt(); console.log("done") } catch { console.log("refused") }`;
  const { stdout } = await sandbox.run({ ...shell(""), argv: ["node", "-e", source] });
  expect(stdout).toBe(`${"refused\n".repeat(4)}done\n`);
});

test("without overlays a layer is copied", async () => {
  const layer = join(dataDir, "layer");
  mkdirSync(layer);
  writeFileSync(join(layer, "a"), "1");
  symlinkSync("a", join(layer, "b"));
  const jail = { ...(await findJail(await findTools())), canOverlay: false };
  const command = shell("echo 2 >> a; cat b");
  const run = { command, layerFolders: [layer], signal: new AbortController().signal };
  expect((await supervise(jail, run)).stdout).toBe("12\n");
  expect((await supervise(jail, run)).stdout).toBe("12\n");
});

test("registry settings come from the user's files and variables, and nothing else does", async () => {
  const [npmrc, pipConf, bundle] = ["npmrc", "pip.conf", "ca.pem"].map((name) =>
    join(dataDir, name),
  );
  writeFileSync(bundle, "");
  writeFileSync(
    npmrc,
    `@a:registry=http://127.0.0.1/\n//127.0.0.1/:_authToken=\${A_TOKEN}\nprefix=/x`,
  );
  writeFileSync(pipConf, `[global]\nclient-cert = ${bundle}\ntarget = /x`);
  vi.stubEnv("npm_config_userconfig", npmrc);
  vi.stubEnv("PIP_CONFIG_FILE", pipConf);
  vi.stubEnv("GOPRIVATE", "example.test");
  vi.stubEnv("A_TOKEN", "token");
  const { env, paths } = await readRegistrySettings();
  expect(env).toMatchObject({
    "npm_config_@a:registry": "http://127.0.0.1/",
    "npm_config_//127.0.0.1/:_authToken": "token",
    PIP_CLIENT_CERT: bundle,
    GOPRIVATE: "example.test",
  });
  expect(Object.keys(env).filter((name) => /prefix|target|^A_TOKEN/i.test(name))).toEqual([]);
  expect(paths).toContain(bundle);
});

test.each([
  { forms: ["loop", "loop", "loop"], endings: ["timeout", "skipped", "skipped"] },
  { forms: ["loop", "loop", "ok"], endings: ["timeout", "timeout", "finished"] },
])("a batch that gives up reports $forms as $endings", async ({ forms, endings }) => {
  const runner = `import os
os.write(3, b'{"done": true}\\n')
for line in open(3):
    os.write(3, b'{"pid": %d}\\n' % os.getpid())
    while "loop" in line: pass
    os.write(3, b'{"ms": 1, "done": true}\\n')`;
  const tests = forms.map((form) => ({ form }));
  const limits = { timeoutMs: 400, loadMs: 20_000, memoryMb: 256 };
  const job = { serve: ["python3", "-Sc", runner], tests, fresh: false, givesUp: true, ...limits };
  const files = { "job.json": JSON.stringify(job) };
  const sandbox = await openBubblewrap({ dataDir });
  onTestFinished(() => sandbox.close());
  const { stdout } = await sandbox.run({ ...shell(""), argv: [BATCH_PROGRAM, "job.json"], files });
  expect(stdout.match(/(?<="ending":")\w+/g)).toEqual(endings);
});
