import { execFile } from "node:child_process";
import { once } from "node:events";
import { globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { promisify } from "node:util";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { hashText } from "../../../src/core/hash.ts";
import { type DeployOptions, deploy } from "../../../src/local/deploy/deploy.ts";
import { slow } from "../../support/slow.ts";

const ROOT = join(import.meta.dirname, "../../..");
const folder = mkdtempSync(join(tmpdir(), "code-jury-deploy-test-"));
const [accountPath, settings] = [join(folder, "account.json"), join(folder, "settings")];

afterAll(() => rmSync(folder, { recursive: true }));

async function deployed(written: string, flags: Partial<DeployOptions> = {}) {
  writeFileSync(settings, written);
  const lines: string[] = [];
  const standIn = join(import.meta.dirname, "wrangler-stand-in.mjs");
  const log = (line: string) => void lines.push(line);
  await deploy({ wrangler: [process.execPath, standIn, accountPath], settings, log, ...flags });
  const said = lines.join("\n");
  const key = /jury_[0-9a-f]{40}/.exec(said)?.[0];
  return { ...JSON.parse(readFileSync(accountPath, "utf8")), said, key };
}

test("a first deployment makes the queues and secrets, and a later one keeps them", async () => {
  writeFileSync(accountPath, JSON.stringify({ queues: ["code-jury-tasks"], secrets: {} }));
  const first = await deployed("JURY_GIT_HOSTS=git.example\nOPENAI_API_KEY=made-up");
  expect(first.queues).toEqual(["code-jury-tasks", "code-jury-results", "code-jury-dead-letters"]);
  expect(first.worker.vars).toEqual({ JURY_GIT_HOSTS: "git.example" });
  expect(first.secrets).toEqual({
    OPENAI_API_KEY: "made-up",
    JURY_SECRET: expect.stringMatching(/^[0-9a-f]{40}$/),
    JURY_OPERATOR_KEY_HASH: hashText(first.key),
  });
  expect(first.said).toContain("jury doctor --url https://jury.example");

  const second = await deployed("", { artifacts: false });
  expect(second).toMatchObject({
    key: undefined,
    secrets: first.secrets,
    worker: { artifacts: [] },
  });
  const third = await deployed("", { newKey: true });
  expect(third.secrets).toEqual({ ...first.secrets, JURY_OPERATOR_KEY_HASH: hashText(third.key) });
});

test(
  "a deployment takes up the namespace that a failed one left, and a declined one says so",
  slow,
  async () => {
    const account = {
      queues: [],
      secrets: {},
      namespaces: [{ id: "left", title: "code-jury-kv-state" }],
    };
    writeFileSync(accountPath, JSON.stringify({ ...account, declines: true }));
    await expect(deployed("")).rejects.toThrow("Nothing was deployed");
    writeFileSync(accountPath, JSON.stringify(account));
    expect((await deployed("")).worker.kv_namespaces).toEqual([
      { binding: "KV_STATE", id: "left" },
    ]);
  },
);

test("a wrong setting or a missing login stops a deployment before it changes anything", async () => {
  const account = JSON.stringify({ signedOut: true, queues: [], secrets: {} });
  writeFileSync(accountPath, account);
  await expect(deployed("JURY_DAILY_TOKEN=5")).rejects.toThrow(/JURY_DAILY_TOKEN, which is no/);
  await expect(deployed("JURY_DAILY_USD=$5")).rejects.toThrow(/JURY_DAILY_USD is not valid/);
  await expect(deployed("JURY_ACCESS_URL=https://a.example")).rejects.toThrow(/JURY_ACCESS_AUD/);
  await expect(deployed("")).rejects.toThrow(/wrangler login/);
  expect(readFileSync(accountPath, "utf8")).toBe(account);
});

test("wrangler itself takes the Worker in a dry run, and calls nobody", slow, async () => {
  let calls = 0;
  const proxy = createServer((socket) => {
    calls++;
    socket.destroy();
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  const address = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  const env = { PATH: process.env.PATH, HOME: folder, HTTP_PROXY: address, HTTPS_PROXY: address };
  writeFileSync(settings, "JURY_CONTAINERS=3");

  const main = [join(ROOT, "src/local/deploy/main.ts"), "--dry-run", "--settings", settings];
  const { stdout } = await promisify(execFile)(process.execPath, main, { env, cwd: folder });

  const config = readFileSync(join(ROOT, "wrangler.jsonc"), "utf8");
  const bindings = config.match(/(?<="(binding|name)": ")[A-Z][A-Z\d_]+/g) ?? [];
  expect(bindings.length).toBeGreaterThan(18);
  for (const name of [...bindings, "JURY_CONTAINERS"]) expect(stdout).toContain(`env.${name} `);
  // The paid plan's limit is 10 MiB after gzip.
  expect(Number(/gzip: ([\d.]+) KiB/.exec(stdout)?.[1])).toBeLessThan(10 * 1024);
  expect(calls).toBe(0);
});

test("nothing from the Node host is in the Worker", () => {
  const sources = globSync(join(ROOT, "dist/code_jury/**/*.js.map")).flatMap((map) => {
    const listed: string[] = JSON.parse(readFileSync(map, "utf8")).sources;
    return listed.map((source) => relative(ROOT, resolve(dirname(map), source)));
  });
  const hostOnly =
    /^src\/(local|cli)\/|node_modules\/(node-llama-cpp|miniflare|pyodide|commander|@hono\/node-server)\//;
  expect(sources).toContain("src/worker.ts");
  expect(sources.filter((source) => hostOnly.test(source))).toEqual([]);
});

test("the container's image holds every file that its job imports", () => {
  const dockerfile = readFileSync(join(ROOT, "src/sandbox/Dockerfile"), "utf8");
  const copied = (dockerfile.match(/^COPY src.*/gm) ?? []).flatMap((line) =>
    line.split(" ").slice(1, -1),
  );
  const needed = new Set(["src/local/sandbox/run-job.ts"]);
  for (const path of needed) {
    const imports = /^(?:import|export) (?!type )[^;]*?from "(?!node:)(.+?)";$/gm;
    const source = path.endsWith(".ts") ? readFileSync(join(ROOT, path), "utf8") : "";
    for (const [, name = ""] of source.matchAll(imports)) {
      needed.add(name.startsWith(".") ? join(dirname(path), name) : name);
    }
  }
  expect(needed.size).toBeGreaterThan(3);
  expect([...needed].filter((path) => !copied.some((part) => path.startsWith(part)))).toEqual([]);
});
