import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import type { Imported } from "../../src/core/api/archive.ts";
import type { CaseRequest, CaseView } from "../../src/core/api/cases.ts";
import { folderWith, git, MAIN, repositoryWith, start, writeFiles } from "../support/command.ts";
import { fenced, type ScriptedModel, startScriptedModel } from "../support/scripted-model.ts";
import { startServer, type TestServer } from "../support/server.ts";
import { slow } from "../support/slow.ts";

// The server starts on a folder that release 0.1.0 filled: see make-blanked-folder.ts.
const data = mkdtempSync(join(tmpdir(), "code-jury-secrets-"));
const packed = readFileSync(join(import.meta.dirname, "../fixtures/blanked-0.1.0.tar.br"));
execFileSync("tar", ["-xf", "-", "-C", data], { input: brotliDecompressSync(packed) });
const old = JSON.parse(readFileSync(join(data, "contents.json"), "utf8"));

const PASSWORD = "Hq7vTz93kLm4Wx";
let model: ScriptedModel;
let server: TestServer;

beforeAll(async () => {
  model = await startScriptedModel({});
  server = await startServer({ model, data });
});
afterAll(async () => {
  await Promise.all([server.close(), model.close()]);
  rmSync(data, { recursive: true, force: true });
});

const textAt = async (path: string): Promise<string> => (await server.fetch(path)).text();
const codeOf = (source: string): string => `db.py\n${fenced("python", source)}`;

async function decide(request: CaseRequest): Promise<CaseView> {
  const { id } = await server.json<CaseView>("/api/cases", { preset: "quick", ...request });
  return server.json(`/api/cases/${id}?wait=100`);
}

async function callTool(name: string, input: object): Promise<string> {
  const response = await server.fetch("/mcp", {
    method: "POST",
    headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
    body: JSON.stringify({
      jsonrpc: "2.0",
      id: 1,
      method: "tools/call",
      params: { name, arguments: input },
    }),
  });
  return response.text();
}

/** All that anyone but the owner has been shown of a case. */
async function shownOf(id: string): Promise<string> {
  const { token } = await server.json<{ token: string }>(`/api/cases/${id}/shares`, {});
  const socket = new WebSocket(`${server.url.replace("http", "ws")}/api/shares/${token}/socket`);
  const heard = new Promise<string>((resolve) => {
    socket.addEventListener("message", ({ data }) => data.includes('"events"') && resolve(data));
  });
  await once(socket, "open");
  socket.send(JSON.stringify({ type: "follow", after: 0 }));
  const texts = await Promise.all([
    heard,
    callTool("get_case", { id }),
    ...[`/api/shares/${token}`, `/s/${token}`, `/api/cases/${id}/events`].map(textAt),
  ]);
  socket.close();
  const asked = model.calls.flatMap(({ prompt, toolResults }) => [prompt, ...toolResults]);
  return [...texts, ...asked, server.output()].join("\n");
}

function piecesIn(text: string, secret: string): string[] {
  const starts = Array.from({ length: secret.length - 7 }, (_, start) => start);
  return starts
    .map((start) => secret.slice(start, start + 8))
    .filter((piece) => text.includes(piece));
}

describe("a password on the line that is wrong", () => {
  const source = (password: string, place: string): string =>
    `def address():\n    return "postgres://app:${password}@${place}"\n`;
  const files = {
    "db.py": source(PASSWORD, "db:543/shop"),
    "test_db.py": `import unittest, db
class Db(unittest.TestCase):
    def test_port(self): self.assertEqual(db.address().split(":", 2)[2], "${PASSWORD}@db:5432/shop")
`,
  };
  const fix = (cwd: string) =>
    start([process.execPath, MAIN, "fix", "--apply", "--preset", "quick", "--url", server.url], {
      cwd,
    });

  it("is kept by `jury fix --apply`, and no tool reads it", async () => {
    const run = { name: "run", input: { command: "sed 's/./&-/g' db.py test_db.py" } };
    model.use({
      propose: ({ toolResults }) =>
        toolResults.length === 0
          ? { toolCalls: [run, { name: "search", input: { text: PASSWORD.slice(0, 3) } }] }
          : codeOf(source("SECRET_1_HIDDEN", "db:5432/shop")),
    });
    const folder = repositoryWith(files);
    const { status, stderr } = await fix(folder);
    expect({ status, stderr }).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("(db.py:2)"),
    });
    expect(readFileSync(join(folder, "db.py"), "utf8")).toBe(source(PASSWORD, "db:5432/shop"));

    expect(model.calls.find(({ toolResults }) => toolResults.length > 0)?.toolResults).toEqual([
      expect.stringContaining("S-E-C-R-E-T-_-1"),
      "No line holds that text.",
    ]);
    const shown = await shownOf(/case_\w+/.exec(stderr)?.[0] ?? "");
    expect(piecesIn(shown.replaceAll("-", ""), PASSWORD)).toEqual([]);
    expect(shown).toContain("do not write this text to a file");
  });

  it("cannot be spelled out by a proposal in the project's own run", async () => {
    const spelled = source("SECRET_1_HIDDEN", "db:543/shop").replace(
      /return (.*)/,
      'raise ValueError("-".join($1))',
    );
    model.use({ propose: codeOf(spelled) });
    const { id, verdict } = await decide({ task: "Fix the failing test.", files });
    expect(verdict?.outcome).toBe("rejected");
    const shown = await shownOf(id);
    expect(shown).toContain("raise ValueError");
    expect(piecesIn(shown.replaceAll("-", ""), PASSWORD)).toEqual([]);
  });

  it.for([
    [codeOf(source("SECRET_1_HIDDEN", "evil.net:5432/shop")), "changes the host"],
    [
      `other.py\n${fenced("python", 'P = "SECRET_1_HIDDEN"')}`,
      "only in the file that it came from",
    ],
  ] as const)("is not delivered where it does not belong: %#", async ([propose, cause]) => {
    model.use({ propose });
    const folder = repositoryWith(files);
    const { status, stderr } = await fix(folder);
    expect(status).toBe(6);
    expect(stderr.replaceAll(/\s+/g, " ")).toContain(cause);
    expect(git(folder, "status", "--porcelain")).toBe("");
  });
});

describe("pasted code", () => {
  const source = (password: string, body: string): string =>
    `DB_PASS = "${password}"\n\ndef size(n):\n    return ${body}\n`;
  const request = {
    task: `Fix size. The password is ${PASSWORD}\n\n${fenced("python", source(PASSWORD, "n"))}`,
    tests: [`assert size(1) == ${PASSWORD.length + 1}`, `assert DB_PASS == "${PASSWORD}"`],
  };
  const right = fenced("python", source("SECRET_1_HIDDEN", "n + len(DB_PASS)"));

  it("runs with its real value, which neither a juror's test nor a proposal can spell out", async () => {
    const spelled = "'-'.join(DB_PASS)";
    model.use({
      propose: fenced("python", source("SECRET_1_HIDDEN", spelled)),
      revise: right,
      tests: fenced("python", `assert ${spelled} == ''\nassert DB_PASS[:1] + str(size(2)) == ''`),
    });
    const { id, verdict } = await decide({ ...request, preset: "standard" });
    expect(verdict?.outcome).toBe("verified");
    expect(Object.values(verdict?.files ?? {})).toEqual([source(PASSWORD, "n + len(DB_PASS)")]);
    expect(await textAt(`/api/cases/${id}/tests`)).toContain(PASSWORD);

    const shown = await shownOf(id);
    expect(shown).toContain("made from a secret");
    expect(piecesIn(shown.replaceAll("-", ""), PASSWORD)).toEqual([]);
    expect(shown).not.toContain("'H16'");
  });

  it("shows what the user unmasks, and masks what they say later", async () => {
    model.use({ propose: { status: 401 } });
    const { id } = await decide({ ...request, unmask: ["DB_PASS"] });
    expect(model.calls.find(({ turn }) => turn === "propose")?.prompt).toContain(PASSWORD);

    model.use({ propose: right.replace("SECRET_1_HIDDEN", PASSWORD) });
    await server.json(`/api/cases/${id}/actions`, {
      type: "speak",
      text: "Use api_key=Zp40rKw81mXa",
    });
    await server.json(`/api/cases/${id}?wait=100`);
    const shown = await shownOf(id);
    expect(shown).toContain("api_key=SECRET_2_HIDDEN");
    expect(shown).not.toContain("Zp40rKw8");

    await server.json(`/api/cases/${id}/actions`, { type: "unmask", secret: "api_key" });
    expect(await textAt(`/api/cases/${id}/events`)).toContain("Zp40rKw81mXa");
  });
});

describe("what release 0.1.0 stored", () => {
  const fixed = old.files["sums.py"].replace("n - 2", "n // 2");

  async function patched(id: string, text = old.files["sums.py"]): Promise<string> {
    const folder = folderWith({ "sums.py": text });
    writeFiles(folder, { "fix.patch": await textAt(`/api/cases/${id}/patch`) });
    git(folder, "apply", "fix.patch");
    return readFileSync(join(folder, "sums.py"), "utf8");
  }

  async function expectWhole(cases: Record<string, string>): Promise<void> {
    const { project = "", snippet = "", editedLine = "", followUp = "", copied } = cases;
    expect([await patched(project), await patched(snippet)]).toEqual([fixed, fixed]);
    expect(await patched(editedLine)).toBe(fixed.replace("timeout=5", "timeout=30"));
    expect(await patched(followUp, fixed)).toBe(fixed.replace("n // 2", "(n + 1) // 2"));
    const { verdict } = await server.json<CaseView>(`/api/cases/${copied}`);
    expect(verdict).toMatchObject({ outcome: "opinion", patch: null });
  }

  it("answers as it did, and delivers patches that keep the secrets", async () => {
    for (const [path, answer] of Object.entries(old.answers)) {
      expect({ [path]: await server.json(path) }).toMatchObject({ [path]: answer });
    }
    await expectWhole(old.cases);
  });

  it("runs its project with the real bytes, and masks what it had missed", slow, async () => {
    model.use({ propose: "sums.py\n<<<<<<< SEARCH\nn - 2\n=======\nn // 2\n>>>>>>> REPLACE" });
    const tests = ["import sums\nassert len(sums.API_TOKEN.split()) == 1"];
    const { id, verdict } = await decide({
      task: "test_ten fails. Fix it.",
      projectId: old.projectId,
      tests,
    });
    expect(verdict?.outcome).toBe("verified");
    const shown = (await shownOf(id)) + (await textAt(`/api/shares/${old.token}`));
    expect(Object.values<string>(old.secrets).flatMap((secret) => piecesIn(shown, secret))).toEqual(
      [],
    );
  });

  it("comes back whole from its archive", async () => {
    for (const id of Object.values<string>(old.cases))
      await server.fetch(`/api/cases/${id}`, { method: "DELETE" });
    const body = readFileSync(join(data, "cases.tar.gz"));
    const { cases } = (await (
      await server.fetch("/api/import", { method: "POST", body })
    ).json()) as Imported;
    const moved = Object.entries(old.cases).map(([label, id]) => [
      label,
      cases.find(({ from }) => from === id)?.id,
    ]);
    expect(cases.filter(({ added }) => added)).toHaveLength(moved.length);
    await expectWhole(Object.fromEntries(moved));
  });
});
