import { readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import type { CaseView } from "../../src/core/api/cases.ts";
import {
  commit,
  folderWith,
  git,
  MAIN,
  repositoryWith,
  start,
  writeFiles,
} from "../support/command.ts";
import { fenced, Hold, type ScriptedModel, startScriptedModel } from "../support/scripted-model.ts";
import { startServer, type TestServer } from "../support/server.ts";
import { slow } from "../support/slow.ts";

const DOUBLE = "def double(n):\n    return 2 * n\n";
const TASK = "Write double(n) in Python. double(3) gives 6.";
const RIVALS = {
  "a.py": "def half(n):\n    return n // 2\n",
  "b.py": "def half(n):\n    return n / 2\n",
};
const total = (body: string): string => `export const total = (prices) => ${body};\n`;
const SHOP = {
  "package.json": '{ "type": "module" }',
  "jury.config.json": '{ "preset": "quick", "testCommand": "node --test" }',
  "src/total.js": total("prices.reduce((sum, price) => sum + price)"),
  "total.test.js": `import assert from "node:assert";
import test from "node:test";
import { total } from "./src/total.js";
test("two", () => assert.equal(total([1, 2]), 3));
test("none", () => assert.equal(total([]), 0));
`,
};
const MENDED = total("prices.reduce((sum, price) => sum + price, 0)");

let model: ScriptedModel;
let server: TestServer;
let key: string;

// A team's server, so that every call below also carries a key through the front door.
beforeAll(async () => {
  model = await startScriptedModel({});
  server = await startServer({ model, args: ["--host", "127.0.0.1"] });
  key = /jury_[0-9a-f]{40}/.exec(server.output())?.[0] ?? "";
});
afterAll(async () => {
  await server.close();
  await model.close();
});

function jury(cwd: string, args: string[], more: { input?: string; env?: object } = {}) {
  const env = { JURY_KEY: key, ...more.env };
  return start([process.execPath, MAIN, "--data", server.data, ...args], { ...more, cwd, env });
}

describe("the command", () => {
  it(
    "pipes the code alone, shows control characters, and exports and shares the case",
    slow,
    async () => {
      const cwd = folderWith();
      model.use({ plan: "Multiply.\u001B[2J\u202E", propose: fenced("python", DOUBLE) });
      const asked = await jury(cwd, ["ask"], { input: TASK, env: { TZ: "Asia/Tokyo" } });
      expect(asked).toMatchObject({ status: 0, stdout: DOUBLE });
      expect(asked.stderr).toContain("Multiply.␛[2J\\u202e");
      expect(asked.stderr).toContain("Verified, with");
      expect(asked.stderr).not.toContain("\u001B");

      const [tests, record, shared, listed] = await Promise.all([
        jury(cwd, ["export", "--format", "tests"]),
        jury(cwd, ["export", "--json"]),
        jury(cwd, ["share", "--expires", "1h"]),
        jury(cwd, ["list", "double"]),
        jury(cwd, ["export", "--all", "--output", "cases.tar.gz"]),
      ]);
      expect(tests.stdout).toContain("assert double(3) == 6");
      expect(JSON.parse(record.stdout).events[0].opening.place.zone).toBe("Asia/Tokyo");
      expect((await fetch(shared.stdout.trim())).status).toBe(200);
      expect(listed.stdout).toMatch(/^case_\w+\t.+\tbuild\tverified\tWrite double/);
      expect((await jury(cwd, ["import", "cases.tar.gz"])).stdout).toContain("already here");
    },
  );

  it("fixes a repository, and applies the patch only to the files that the case began with", async () => {
    const root = repositoryWith(SHOP);
    const hold = new Hold();
    model.use({ propose: { text: `src/total.js\n${fenced("javascript", MENDED)}`, hold } });
    const fixing = jury(join(root, "src"), ["fix", "--apply"]);
    await hold.reached;
    writeFiles(root, { "src/total.js": `// Edited meanwhile.\n${SHOP["src/total.js"]}` });
    hold.release();
    const refused = await fixing;
    expect(refused.stderr).toContain("not as they were when the case began: src/total.js");
    expect(refused.status).toBe(2);
    expect(refused.stdout).toContain(`+${MENDED}`);

    git(root, "restore", ".");
    expect(await jury(root, ["show", "--apply", "--quiet"])).toMatchObject({
      status: 0,
      stderr: "",
    });
    expect(readFileSync(join(root, "src/total.js"), "utf8")).toBe(MENDED);
    expect(git(root, "status", "--short")).toBe(" M src/total.js\n");
  });

  it(
    "delivers a rename, follows up from it, and judges a deletion and a link for what they are",
    slow,
    async () => {
      const root = repositoryWith({
        ...SHOP,
        "src/total.js": 'export { total } from "./sum.js";\n',
        "src/sum.js": SHOP["src/total.js"],
      });
      const edit = (path: string, from: string, to: string): string =>
        `${path}\n<<<<<<< SEARCH\n${from}\n=======\n${to}\n>>>>>>> REPLACE\n`;
      const edits =
        edit("src/total.js", "./sum.js", "./add.js") +
        edit("src/add.js", "+ price)", "+ price, 0)");
      model.use({ propose: `RENAME: src/sum.js -> src/add.js\n${edits}` });
      expect((await jury(root, ["fix", "--apply"])).status).toBe(0);
      expect(readdirSync(join(root, "src"))).toEqual(["add.js", "total.js"]);

      model.use({
        propose: edit("src/add.js", ", 0);", ", 0);\nexport const twice = (n) => 2 * n;"),
      });
      const task = "Add twice(n) to src/add.js. twice(2) gives 4.";
      expect((await jury(root, ["ask", task, "--follow", "last", "--apply"])).status).toBe(0);
      expect(readFileSync(join(root, "src/add.js"), "utf8")).toContain(
        `${MENDED}export const twice`,
      );

      commit(root, {});
      symlinkSync("src", join(root, "lib"));
      expect(await jury(root, ["review"])).toMatchObject({
        status: 5,
        stdout: expect.stringContaining("lib (a link) was not run"),
      });
      rmSync(join(root, "lib"));
      rmSync(join(root, "src/add.js"));
      expect((await jury(root, ["review"])).status).toBe(1);
    },
  );

  it("judges two branches, and leaves the checkout alone", slow, async () => {
    const root = repositoryWith(SHOP);
    model.use({});
    for (const [branch, code] of Object.entries({ right: MENDED, wrong: total("0") })) {
      git(root, "switch", "--create", branch, "main");
      commit(root, { "src/total.js": code });
    }
    const { status, stdout } = await jury(root, ["judge", "wrong", "right", "--json"]);
    expect([status, (JSON.parse(stdout) as CaseView).verdict?.winner]).toEqual([0, 1]);
    expect(git(root, "status", "--short", "--branch")).toBe("## wrong\n");
  });

  it(
    "takes a review's intent from -m or from the commits, and exports its tests as a patch",
    slow,
    async () => {
      const root = repositoryWith({ ...SHOP, "src/total.js": MENDED });
      git(root, "switch", "--create", "refunds");
      writeFiles(root, { "src/total.js": MENDED.replace("+ price", "+ Math.max(price, 0)") });
      git(root, "commit", "--all", "--message", "Leave refunds out of the total");
      const sortAs =
        (word) =>
        ({ prompt }) =>
          [1, 2, 3, 4, 5, 6]
            .map((n) => `${n}: ${prompt.includes("Leave refunds out") ? "meant" : word}`)
            .join("\n");
      model.use({ sort: sortAs("not meant") });
      expect((await jury(root, ["review", "--base", "main"])).status).toBe(0);

      const tidied = await jury(root, ["review", "--base", "main", "-m", "Only tidy up"]);
      expect(tidied).toMatchObject({ status: 1, stdout: expect.stringMatching(/total\(\[.*-\d/) });
      writeFiles(root, { "tests.patch": (await jury(root, ["export", "-f", "tests"])).stdout });
      git(root, "apply", "tests.patch");
      expect((await start(["node", "--test"], { cwd: root })).status).toBe(0);
      git(root, "restore", "--source=main", "src");
      expect((await start(["node", "--test"], { cwd: root })).status).toBe(1);
    },
  );

  it("pipes on no code that failed", async () => {
    const cwd = folderWith({ ...RIVALS, "check.py": "assert half(4) == 3\n" });
    model.use({});
    const ran = await jury(cwd, [
      "judge",
      "a.py",
      "-t",
      "check.py",
      "--preset",
      "quick",
      "--apply",
    ]);
    expect(ran).toMatchObject({ status: 1, stdout: "" });
    expect(readdirSync(cwd)).toEqual(["a.py", "b.py", "check.py"]);
  });

  it("leaves a hung jury's question to `answer`", async () => {
    const cwd = folderWith({ ...RIVALS, "check.py": "assert half(4) == 2\n" });
    model.use({});
    const hung = await jury(cwd, ["judge", "a.py", "b.py", "-t", "check.py", "--preset", "quick"]);
    expect(hung.status).toBe(3);
    expect(hung.stderr).toMatch(/this input\?\s+half\(/);
    const number = /(\d)\. `[^`\n]*\.5`/.exec(hung.stderr)?.[1] ?? "";
    const answered = await jury(cwd, ["answer", "last", number]);
    expect(answered).toMatchObject({ status: 0, stdout: RIVALS["b.py"] });
  });

  it("stops the case on Ctrl-C", async () => {
    const hold = new Hold();
    onTestFinished(() => hold.release());
    model.use(() => ({ hold }));
    const asking = jury(folderWith(), ["ask", TASK, "--json"]);
    await hold.reached;
    asking.child.kill("SIGINT");
    const { status, stdout } = await asking;
    expect([status, (JSON.parse(stdout) as CaseView).status]).toEqual([130, "cancelled"]);
  });

  it("says how many of a project's tests pass, and which submodule it lacks", slow, async () => {
    const cwd = repositoryWith({ ...SHOP, ".gitmodules": '[submodule "a"]\n\tpath = vendor/a\n' });
    const { stdout } = await jury(cwd, ["doctor"]);
    expect(stdout).toMatch(/Tests +1 of 2 tests passed under `node --test`.+none.+vendor\/a/s);
  });

  it(
    "confirms a deployment with a key of its own making, and not once that is revoked",
    slow,
    async () => {
      const cwd = folderWith();
      model.use({ propose: fenced("python", DOUBLE) });
      const made = JSON.parse((await jury(cwd, ["keys", "add", "ana", "--json"])).stdout);
      const own = await jury(cwd, ["keys", "add", "laptop", "--mine"]);
      expect(own.stderr).toContain("It signs in as you, local");
      const doctor = ["doctor", "--url", server.url, "--key", made.key];
      const well = await jury(cwd, doctor);
      expect(well.stdout).toMatch(/as ana.+answered in.+✓ +Blocks the network.+Case +verified/s);
      expect(well.status).toBe(0);

      await jury(cwd, ["keys", "revoke", made.id]);
      const ill = await jury(cwd, doctor);
      expect(ill.stdout).toContain("needs a working key");
      expect(ill.status).toBe(1);
    },
  );

  it.concurrent.for([
    [["ask", "Make it faster", "missing.py"], "There is no file missing.py"],
    [["ask", TASK, "--model", "none"], "already running with the model compatible:scripted"],
    [["judge", "nothing"], '"nothing" is not a file, a branch or a commit'],
    [["show", "case_none"], "No such case"],
  ] as const)("names the fault in %j", async ([args, cause], { expect }) => {
    const ran = await jury(server.data, [...args]);
    expect(ran.stderr).toContain(cause);
    expect(ran).toMatchObject({ status: 2, stdout: "" });
  });
});

describe("MCP over HTTP", () => {
  async function connect(withKey = key): Promise<Client> {
    const client = new Client({ name: "test", version: "1" });
    const requestInit = { headers: { authorization: `Bearer ${withKey}` } };
    await client.connect(
      new StreamableHTTPClientTransport(new URL("/mcp", server.url), { requestInit }),
    );
    onTestFinished(() => client.close());
    return client;
  }

  async function call(client: Client, name: string, input: object, options = {}): Promise<string> {
    const { content } = await client.callTool({ name, arguments: { ...input } }, options);
    return content.map((part) => (part.type === "text" ? part.text : "")).join("");
  }

  const idIn = (text: string): string => /case_\w+/.exec(text)?.[0] ?? "";

  it("tells of progress, asks a hung jury's question, and takes the answer", async () => {
    model.use({});
    const client = await connect();
    const progress: (string | undefined)[] = [];
    const candidates = Object.values(RIVALS).map((code) => ({ code }));
    const filing = { task: "", tests: ["assert half(4) == 2"], candidates, preset: "quick" };
    const onprogress = ({ message }: { message?: string }): number => progress.push(message);
    const hung = await call(client, "file_case", filing, { onprogress });
    expect(progress).toContain("System: P1 passes 1 test.");
    expect(hung).toMatch(/this input\?\s+```\nhalf\(/);
    const choice = Number(/^(\d)\. `[^`\n]*\.5`/m.exec(hung)?.[1]);
    const decided = await call(client, "answer_case", { id: idIn(hung), choice });
    expect(decided).toContain(fenced("python", RIVALS["b.py"]));
  });

  it("lets a case go on when its host gives up on the call", async () => {
    const hold = new Hold();
    model.use({ propose: { text: fenced("python", DOUBLE), hold } });
    const client = await connect();
    const patience = new AbortController();
    const filing = { task: TASK, preset: "quick" };
    const given = call(client, "file_case", filing, { signal: patience.signal });
    await hold.reached;
    patience.abort();
    await expect(given).rejects.toThrow(/abort/i);
    hold.release();
    expect(await call(client, "get_case", { id: "last" })).toContain(fenced("python", DOUBLE));
  });

  it("can be polled and cancelled, by its owner alone", async () => {
    const hold = new Hold();
    onTestFinished(() => hold.release());
    model.use(() => ({ hold }));
    const client = await connect();
    const id = idIn(await call(client, "file_case", { task: TASK, wait: 0 }));
    expect(await call(client, "get_case", { id, wait: 0.1 })).toContain(`${id} is open`);

    const other = await jury(server.data, ["keys", "add", "mcp", "--owner", "bo"]);
    expect(await call(await connect(other.stdout.trim()), "cancel_case", { id })).toContain(
      "No such case",
    );
    await expect(connect("jury_wrong")).rejects.toThrow(/401|nauthorized/);
    expect(await call(client, "cancel_case", { id })).toContain(`${id} is cancelled`);
  });
});

it("describes the routes by the schemas that validate them", async () => {
  const headers = { authorization: `Bearer ${key}` };
  const text = await (await server.fetch("/api/openapi.json", { headers })).text();
  const { paths, components } = JSON.parse(text);
  const { schema } = paths["/api/cases"].post.requestBody.content["application/json"];
  expect(schema).toEqual({ $ref: "#/components/schemas/CaseRequest" });
  expect(components.schemas.CaseRequest.required).toEqual(["task"]);
  const referred = Array.from(text.matchAll(/#\/components\/schemas\/(\w+)/g), ([, name]) => name);
  expect(Object.keys(components.schemas)).toEqual(expect.arrayContaining(referred));
  const ids = text.match(/"operationId":"\w+"/g) ?? [];
  expect(new Set(ids).size).toBe(ids.length);
});
