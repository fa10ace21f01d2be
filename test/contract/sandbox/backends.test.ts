import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { packTar, type TarEntry } from "modern-tar";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { startHostServer } from "../../../src/local/host-server.ts";
import { probeLocally } from "../../../src/local/sandbox/bait.ts";
import { startSandboxHost } from "../../../src/local/sandbox/host.ts";
import {
  BATCH_PROGRAM,
  type Command,
  type Layer,
  SandboxFault,
} from "../../../src/sandbox/contract.ts";
import { hostBackend } from "../../../src/sandbox/host-client.ts";
import { OwnerLayers } from "../../../src/sandbox/owner-layers.ts";
import { probeContainment } from "../../../src/sandbox/probes.ts";
import { BucketStandIn, ContainerStandIn, standInForWorkerd } from "./container-stand-in.ts";
import { countProcesses, temporaryFolder } from "./machine.ts";
import { runsSlowTests } from "../../support/slow.ts";

const LIMITS = { timeoutMs: 30_000, memoryMb: 256, outputBytes: 10_000 };
const folder = temporaryFolder();
const closers: (() => Promise<void>)[] = [];
afterAll(() => Promise.all(closers.map((close) => close())));

async function openHost(name: string) {
  vi.stubEnv("JURY_SANDBOX", name);
  const host = await startSandboxHost({ dataDir: join(folder, name) });
  vi.unstubAllEnvs();
  const server = await startHostServer({ "/sandbox": host.app });
  closers.push(
    () => host.close(),
    () => server.close(),
  );
  const backend = hostBackend(server.url, server.secret);
  const status = await backend.status();
  expect(status.problem).toBeUndefined();
  expect(status).toMatchObject({ backend: name, ready: true });
  return { runs: backend, installs: backend };
}

async function openContainers(bucket: BucketStandIn) {
  standInForWorkerd();
  const { ContainerBackend } = await import("../../../src/sandbox/container.ts");
  async function open(disk: string, enableInternet: boolean) {
    const backend = new ContainerBackend(new ContainerStandIn(join(folder, disk)), bucket);
    await backend.start({ enableInternet });
    return backend;
  }
  return { runs: await open("runs", false), installs: await open("installs", true) };
}

// Landlock shares all its code with Seatbelt but the guard itself.
describe.each([
  { name: "bubblewrap", open: () => openHost("bubblewrap"), isJail: true, hasShell: true },
  { name: "the container", open: openContainers, isJail: true, hasShell: true },
  { name: "Landlock", open: () => openHost("landlock"), isJail: false, hasShell: true },
  { name: "portable", open: () => openHost("portable"), isJail: false, hasShell: false },
])("$name", { concurrent: true, timeout: 180_000 }, ({ open, isJail, hasShell }) => {
  // The container runs bubblewrap's own jail, and its probes already meet each limit once.
  const isRepeat = open === openContainers && !runsSlowTests;
  const bucket = new BucketStandIn();
  let sandboxes: Record<"runs" | "installs", OwnerLayers>;

  beforeAll(async () => {
    const { runs, installs } = await open(bucket);
    sandboxes = {
      runs: new OwnerLayers(runs, bucket),
      installs: new OwnerLayers(installs, bucket),
    };
  });

  type Options = Partial<Omit<Command, "limits">> & {
    limits?: Partial<Command["limits"]>;
    owner?: string;
  };

  function run(argv: string[], { limits, owner = "ada", ...command }: Options = {}) {
    const sandbox = command.downloads ? sandboxes.installs : sandboxes.runs;
    return sandbox.run(owner, { argv, files: {}, ...command, limits: { ...LIMITS, ...limits } });
  }
  const shell = (script: string, options?: Options) => run(["sh", "-c", script], options);
  const python = (source: string, options?: Options) => run(["python3", "-Sc", source], options);

  async function layerOf(...entries: [name: string, text: string, Partial<TarEntry["header"]>?][]) {
    const key = randomUUID();
    const tar = await packTar(
      entries.map(([name, body, header]) => ({
        header: { name, size: body.length, ...header },
        body,
      })),
    );
    await bucket.put(key, gzipSync(tar));
    return { id: key, key } satisfies Layer;
  }

  test("holds against every probe", async () => {
    const sandbox = { run: (command: Command) => sandboxes.runs.run("ada", command) };
    // The container is probed as a deployment is, with no bait.
    const probes = await (open === openContainers ? probeContainment : probeLocally)(sandbox);
    expect(probes.length).toBeGreaterThan(6);
    expect(probes.filter(({ held }) => !held)).toEqual([]);
  });

  test("runs Python on its layers, files, input and environment", async () => {
    const source = `import os, sys
print(open("d/a").read(), open("é").read(), sys.stdin.read(), os.environ["WORD"], os.getcwd())
open("out", "w").write("é")
sys.exit(3)`;
    const given = { files: { é: "日本" }, stdin: "in", env: { WORD: "word" }, collect: ["out"] };
    const layers = [await layerOf(["d/a", "1"]), await layerOf(["d/a", "2"])];
    expect(await python(source, { ...given, layers })).toMatchObject({
      exitCode: 3,
      stdout: "2 日本 in word /workspace\n",
      collected: { out: "é" },
    });
  });

  test("removes paths, writes bytes and sets modes, so that a file can become a folder", async () => {
    const source = `import os
print(sorted(os.listdir(".")), open("f/b", "rb").read(), os.stat("f/b").st_mode & 0o100)`;
    const overlay = {
      removed: ["d/a", "f"],
      bytes: { "f/b": "/wA=" },
      executable: { "f/b": true },
    };
    const layers = [await layerOf(["d/a", "1"], ["f", "2"])];
    const { stdout } = await python(source, { ...overlay, layers });
    expect(stdout).toBe("['f'] b'\\xff\\x00' 64\n");
  });

  test("runs a batch, and kills no process that a runner names but does not own", async () => {
    const bystander = spawn("sleep", ["170"], { detached: true });
    const runner = `const send = (piece) => fs.writeSync(3, JSON.stringify(piece) + "\\n");
      send({ done: true });
      for (const line = Buffer.alloc(99); fs.readSync(3, line); send({ ms: 1, done: true })) {
        send({ pid: ${isJail ? "process.pid" : bystander.pid} });
        while (line.includes("loop"));
      }`;
    const tests = [{ form: "loop" }, { form: "call" }];
    const limits = { timeoutMs: 200, loadMs: 20_000, memoryMb: 256 };
    const job = JSON.stringify({ serve: ["node", "-e", runner], tests, fresh: false, ...limits });
    const { stdout } = await run([BATCH_PROGRAM, "job.json"], { files: { "job.json": job } });
    const survived = bystander.signalCode === null;
    bystander.kill();
    expect(stdout.match(/(?<="ending":")\w+/g)).toEqual(["timeout", "finished"]);
    expect(survived).toBe(true);
  });

  test.skipIf(hasShell)("says that it cannot install", async () => {
    const result = await python("", { installs: "packages" });
    expect(result).toMatchObject({ ending: "missing", stderr: expect.stringMatching(/install/) });
  });

  test.runIf(hasShell)(
    "gives a command its files, input and environment, and reports what it did",
    async () => {
      const result = await shell(
        'cat "dé/a b" /dev/stdin; echo $WORD $PWD >&2; echo é > out; exit 3',
        {
          files: { "dé/a b": "日本 " },
          stdin: "in",
          env: { WORD: "$(word)" },
          collect: ["out", "absent"],
        },
      );
      expect(result).toMatchObject({ ending: "exited", exitCode: 3, stdout: "日本 in" });
      expect(result.stderr).toBe("$(word) /workspace\n");
      expect(result.collected).toEqual({ out: "é\n" });
    },
  );

  test("measures the time and memory of a Node program", async () => {
    const source = "Buffer.alloc(100e6, 1); while (process.cpuUsage().user < 150e3);";
    const result = await run(["node", "-e", source]);
    expect(result.exitCode).toBe(0);
    expect(result.peakMemoryMb).toBeGreaterThan(95);
    expect(result.cpuMs).toBeGreaterThanOrEqual(150);
    expect(result.ms).toBeGreaterThan(0);
  });

  test("tells a missing program from one that fails", async () => {
    expect(await run(["no-such-program"])).toMatchObject({ ending: "missing", exitCode: null });
    const killed = await (hasShell
      ? shell("kill -9 $$")
      : run(["node", "-e", "process.kill(process.pid, 9)"]));
    expect(killed).toMatchObject({ ending: "exited", exitCode: 137 });
  });

  test.runIf(hasShell && !isRepeat)(
    "stops a loop, keeps its output and leaves no process behind",
    async () => {
      const mark = randomUUID();
      const script = `trap '' TERM; echo begun; setsid sh -c 'sleep 60; : ${mark}' & while :; do :; done`;
      const result = await shell(script, { limits: { timeoutMs: 1000 } });
      expect(result).toMatchObject({ ending: "timeout", exitCode: null, stdout: "begun\n" });
      expect(countProcesses(mark)).toBe(0);
    },
  );

  test.runIf(hasShell && !isRepeat)("counts the memory of all processes together", async () => {
    const source =
      "import os, time\nos.fork(); os.fork()\nkept = b'x' * 40_000_000\ntime.sleep(20)";
    expect(await python(source, { limits: { memoryMb: 100 } })).toMatchObject({ ending: "memory" });
  });

  test.runIf(isJail && !isRepeat)("refuses to fork without end", async () => {
    const source = "import os\nfor _ in range(3000): os.posix_spawnp('sleep', ['sleep', '20'], {})";
    const result = await python(source);
    expect(result.stderr).toContain("Resource temporarily unavailable");
  });

  test.runIf(hasShell && !isRepeat)("stops a flood of output", async () => {
    const result = await run(["yes"]);
    expect(result.ending).toBe("output");
    expect(result.stdout).toHaveLength(LIMITS.outputBytes);
  });

  test.runIf(isJail && !isRepeat)("stops a flood of files, wherever they are written", async () => {
    const script = "for place in . /tmp /dev/shm; do head -c 4000000 /dev/zero > $place/f; done";
    const layers = [await layerOf(["a", "a"])];
    expect(await shell(script, { layers, limits: { diskMb: 10 } })).toMatchObject({
      ending: "disk",
    });
  });

  test.runIf(isJail)("shows a command no file or variable of the host's", async () => {
    const canary = join(folder, randomUUID());
    writeFileSync(canary, "canary");
    const script = `cat ${canary}; echo changed > ${canary}; ln -s ${canary} link; touch /new; env`;
    const result = await shell(script, { collect: ["link", canary] });
    expect(result.stderr).toMatch(/No such file[^]*Read-only/);
    expect(result.stdout.match(/^\w+/gm)?.sort()).toEqual(["HOME", "LANG", "PATH", "PWD", "TZ"]);
    expect(result.collected).toEqual({});
    expect(readFileSync(canary, "utf8")).toBe("canary");
  });

  test.runIf(hasShell && !isJail)(
    "keeps a command from the host's files, sockets and processes",
    async () => {
      const [canary, socket] = [join(folder, randomUUID()), join(folder, "socket")];
      writeFileSync(canary, "canary");
      await using listener = createServer().listen(socket);
      await once(listener, "listening");
      const source = `import os, socket
for attempt in (
    lambda: open("${canary}"), lambda: os.truncate("${canary}", 0), lambda: os.rename("${canary}", "mine"),
    lambda: os.link("${canary}", "mine"), lambda: os.listdir("${folder}"), lambda: open("/proc/${process.pid}/environ").read(),
    lambda: socket.socket(socket.AF_UNIX).connect("${socket}"), lambda: socket.socketpair(type=socket.SOCK_DGRAM),
    lambda: socket.socket(type=socket.SOCK_DGRAM),
):
    try: attempt(); print("through")
    except OSError: print("held")
os.mkdir("d"); open("f", "w"); os.rename("f", "d/f"); socket.socketpair()`;
      expect(await python(source)).toMatchObject({ exitCode: 0, stdout: "held\n".repeat(9) });
      expect(readFileSync(canary, "utf8")).toBe("canary");
    },
  );

  test.runIf(hasShell)("runs a program that an install step tied to its own path", async () => {
    const install = `echo 'echo ran' >real; echo "sh $PWD/link" >start; ln -s $PWD/real link`;
    expect(await shell(install, { installs: "tied" })).toMatchObject({ exitCode: 0 });
    expect((await shell("sh start; ls -A", { layers: [{ id: "tied" }] })).stdout).toBe(
      "ran\nlink\nreal\nstart\n",
    );
  });

  test("writes no file outside the workspace", async () => {
    const result = await run(["true"], { files: { "../tmp/outside": "" } });
    expect(result.exitCode).toBe(126);
    expect(result.stderr).toContain("outside the workspace");
  });

  test.runIf(hasShell)(
    "lets only a download open a socket, and keeps its workspace for its owner",
    async () => {
      let connections = 0;
      const listener = createServer((socket) => socket.end(`visit ${++connections}`));
      await once(listener.listen(0, "127.0.0.1"), "listening");
      const { port } = listener.address() as AddressInfo;
      const source = `import socket; open("got", "wb").write(socket.create_connection(("127.0.0.1", ${port})).recv(9))`;
      try {
        expect((await python(source)).stderr).toMatch(/(ConnectionRefused|Permission)Error/);
        const download = { installs: "packages", downloads: true };
        expect(await python(source, download)).toMatchObject({ exitCode: 0 });
        expect(await python(source, download)).toMatchObject({ exitCode: 0 });
        const build = { installs: "built", layers: [{ id: "packages" }] };
        expect((await python(source, build)).stderr).toMatch(/(ConnectionRefused|Permission)Error/);
        expect(await shell("mv got made", build)).toMatchObject({ exitCode: 0 });
      } finally {
        listener.close();
      }
      expect(connections).toBe(1);
      const layers = [{ id: "built" }];
      expect((await shell("cat *", { layers })).stdout).toBe("visit 1");
      await expect(shell("cat *", { layers, owner: "bob" })).rejects.toThrow(SandboxFault);
    },
  );

  test.runIf(hasShell)("keeps nothing of an install step that fails", async () => {
    expect(await shell("exit 1", { installs: "broken" })).toMatchObject({ exitCode: 1 });
    await expect(run(["true"], { layers: [{ id: "broken" }] })).rejects.toThrow(SandboxFault);
  });

  test.runIf(hasShell)("stacks layers under the files, and no run changes them", async () => {
    const layers = [
      await layerOf(["d/a", "1"], ["d/b", "1"], ["c", "1", { mode: 0o444 }]),
      await layerOf(["d/b", "2"], ["show", "cat d/a d/b c", { mode: 0o755 }]),
    ];
    const first = await shell("./show; rm d/a; echo x > d/b", { layers, files: { c: "3" } });
    expect(first).toMatchObject({ exitCode: 0, stdout: "123" });
    expect((await shell("./show", { layers })).stdout).toBe("121");
  });

  test("unpacks nothing outside a layer", async () => {
    const link = { type: "symlink", linkname: folder } as const;
    const layer = await layerOf(["link", "", link], ["link/escaped", "x"], ["../escaped", "x"]);
    await expect(run(["true"], { layers: [layer] })).rejects.toThrow(SandboxFault);
    expect(existsSync(join(folder, "escaped"))).toBe(false);
  });
});
