import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { afterAll, beforeAll, expect, it } from "vitest";
import type { CaseView } from "../../src/core/api/cases.ts";
import type { CaseRepository } from "../../src/core/api/projects.ts";
import type { Project } from "../../src/core/record/files.ts";
import { serveRepository } from "../support/git-server.ts";
import { ProjectFolder } from "../support/project-folder.ts";
import { fenced, type ScriptedModel, startScriptedModel } from "../support/scripted-model.ts";
import { startServer, type TestServer } from "../support/server.ts";

const TOKEN = `ghp_${"a1B2c3D4e5".repeat(4)}`;
const PASSWORD = "kept-in-the-env-file";

function source(half: string, token: string): string {
  return `# coding: latin-1\n# Größe\nKEY = "${token}"\ndef half(n):\n    return ${half}\n`;
}

function onDisk(half: string): Buffer {
  return Buffer.from(source(half, TOKEN).replaceAll("\n", "\r\n"), "latin1");
}

function buggyProject(): ProjectFolder {
  const folder = new ProjectFolder({
    ".env": `PASSWORD=${PASSWORD}\n`,
    "sums.py": onDisk("n - 2"),
    "test_sums.py": `import unittest, sums
class Sums(unittest.TestCase):
    def test_four(self): self.assertEqual(sums.half(4), 2)
    def test_ten(self): self.assertEqual(sums.half(10), 5, sums.KEY)
`,
  });
  folder.sh("chmod +x sums.py; git init -q; git add -A; git commit -qm all");
  return folder;
}

let model: ScriptedModel;
let server: TestServer;
let project: Project;
let decided: CaseView;

async function answerOf<Body>(request: Promise<Response>): Promise<Body> {
  const response = await request;
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as Body;
}

beforeAll(async () => {
  model = await startScriptedModel({
    propose: ({ toolResults }) =>
      toolResults.length === 0
        ? { toolCalls: [{ name: "run", input: { command: "cat sums.py .env" } }] }
        : `sums.py\n${fenced("python", source("n // 2", "SECRET_1_HIDDEN"))}`,
  });
  server = await startServer({ model });
  using folder = buggyProject();
  const body = folder.sh("tar -czf - .");
  project = await answerOf(server.fetch("/api/projects?name=sums", { method: "POST", body }));
  const request = { task: "test_ten fails. Fix it.", projectId: project.id, preset: "quick" };
  const { id } = await answerOf<CaseView>(server.post("/api/cases", request));
  decided = await answerOf(server.fetch(`/api/cases/${id}?wait=100`));
});
afterAll(() => Promise.all([server.close(), model.close()]));

it("carries an upload to a verified patch that git applies to the user's own bytes", async () => {
  expect(project).toMatchObject({ name: "sums", fileCount: 2, language: "python" });
  expect(decided.verdict?.outcome).toBe("verified");
  using folder = buggyProject();
  folder.write({
    "fix.patch": await (await server.fetch(`/api/cases/${decided.id}/patch`)).bytes(),
  });
  folder.sh("git apply fix.patch; python3 -m unittest");
  expect(readFileSync(join(folder.path, "sums.py"))).toEqual(onDisk("n // 2"));
  expect(statSync(join(folder.path, "sums.py")).mode & 0o100).toBe(0o100);
});

it("gives the changed files in their own encoding and mode", async () => {
  const zip = await (await server.fetch(`/api/cases/${decided.id}/files.zip`)).bytes();
  expect(unzipSync(zip)).toEqual({ "sums.py": new Uint8Array(onDisk("n // 2")) });
  using folder = new ProjectFolder({ "files.zip": zip });
  const mode =
    "import zipfile; print(oct(zipfile.ZipFile('files.zip').filelist[0].external_attr >> 16))";
  expect(folder.sh(`python3 -c "${mode}"`).toString()).toBe("0o100755\n");
});

it("lets no secret reach a model or a share link", async () => {
  const { token } = await answerOf<{ token: string }>(
    server.post(`/api/cases/${decided.id}/shares`),
  );
  const shared = await (await server.fetch(`/api/shares/${token}`)).text();
  expect(model.calls.flatMap((call) => call.toolResults).join()).toContain("def half");
  for (const seen of [shared, ...model.calls.map((call) => call.prompt)]) {
    expect(seen).not.toContain(TOKEN);
    expect(seen).not.toContain(PASSWORD);
  }
  expect(project.leftOut.map(({ path }) => path)).toEqual([".env"]);
});

it("is a git repository with a branch for each proposal, the same each time", async () => {
  using folder = new ProjectFolder();
  const mirror = () => answerOf<CaseRepository>(server.post(`/api/cases/${decided.id}/repository`));
  const { cloneUrl, branches } = await mirror();
  expect(branches.join(" ")).toMatch(/^main proposal\/P1( proposal\/P\d)+ verdict$/);
  folder.sh(`git clone -q ${cloneUrl} .; git fsck --strict`);
  expect(folder.sh("git diff --numstat main origin/verdict").toString()).toBe("1\t1\tsums.py\n");
  expect(folder.sh("git log --all -p").toString()).toMatch(/KEY = "SECRET_1_HIDDEN"/);
  expect(folder.sh("git log --all -p").toString()).not.toContain(TOKEN);
  expect(() => folder.sh("git push origin main:other")).toThrow("git push");

  const before = folder.sh("git ls-remote origin");
  expect(folder.sh(`git ls-remote ${(await mirror()).cloneUrl}`)).toEqual(before);
});

it("fetches a git URL from inside the Worker, and deletes the project when asked", async () => {
  using folder = buggyProject();
  using git = await serveRepository(folder.path);
  const gitUrl = `${git.origin}/calc.git`;
  const fetched = await answerOf<Project>(server.post("/api/projects", { gitUrl }));
  expect(fetched).toMatchObject({ name: "calc", fileCount: 2, testCommand: project.testCommand });

  const path = `/api/projects/${fetched.id}`;
  expect((await server.fetch(path, { method: "DELETE" })).status).toBe(204);
  expect(await (await server.fetch(path)).json()).toMatchObject({
    error: { code: "project_not_found" },
  });
});
