import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { folderWith, git, MAIN, start, writeFiles } from "../support/command.ts";
import { fenced, startScriptedModel } from "../support/scripted-model.ts";
import { startServer } from "../support/server.ts";
import { slow } from "../support/slow.ts";

let model;
let server;
beforeAll(async () => {
  model = await startScriptedModel({});
  server = await startServer({ model });
});
afterAll(async () => {
  await server.close();
  await model.close();
});

async function decided(propose, request) {
  model.use({ propose });
  const { id } = await server.json("/api/cases", { preset: "quick", ...request });
  const { verdict } = await server.json(`/api/cases/${id}?wait=50`);
  expect(verdict).toMatchObject({ outcome: "verified" });
  return { id, verdict };
}

const download = async (id, what) => (await server.fetch(`/api/cases/${id}/${what}`)).text();
const returning = (name, value) => `def ${name}():\r\n    return ${value}\r\n`;
const setting = (name, value) =>
  `${name}.py\n${fenced("python", `def ${name}():\n    return ${value}`)}`;
const asking = (name, value) => ({
  task: `${name}() in ${name}.py is wrong.`,
  kind: "fix",
  tests: [`from ${name} import ${name}\nassert ${name}() == ${value}`],
});

function patched(files, ...patches) {
  const folder = folderWith(files);
  for (const patch of patches) {
    writeFiles(folder, { "it.patch": patch });
    git(folder, "apply", "it.patch");
  }
  return Object.keys(files).map((path) => readFileSync(join(folder, path), "utf8"));
}

test("a follow-up's patch applies to what was brought, and its own part to the earlier verdict", async () => {
  const files = { "one.py": returning("one", 0), "two.py": returning("two", 0) };
  const wanted = [returning("one", 1), returning("two", 2)];
  const first = await decided(setting("one", 1), { ...asking("one", 1), files });
  const second = await decided(setting("two", 2), { ...asking("two", 2), parentId: first.id });
  expect(patched(files, second.verdict.patch)).toEqual(wanted);
  expect(await download(second.id, "patch")).toBe(second.verdict.patch);
  const own = await download(second.id, "patch?since=parent");
  expect(patched(files, first.verdict.patch, own)).toEqual(wanted);

  for (const onDisk of [files, { ...files, "one.py": wanted[0] }]) {
    const cwd = folderWith(onDisk);
    const show = ["--data", server.data, "show", second.id, "--apply"];
    expect((await start([process.execPath, MAIN, ...show], { cwd })).status).toBe(0);
    expect(Object.keys(files).map((path) => readFileSync(join(cwd, path), "utf8"))).toEqual(wanted);
  }
}, 120_000);

test("a pasted method keeps its shape through a follow-up", slow, async () => {
  const method = (body) => `    def half(n):\n        return ${body}\n`;
  const proposal = (body) => fenced("python", `def half(n):\n    return ${body}`);
  const task = `Fix it. half(4) should be 2\n\`\`\`python\n${method("n")}\`\`\``;
  const first = await decided(proposal("n // 2"), { task, kind: "fix" });
  const again = { task: "half(3) should be 1.5", kind: "fix", parentId: first.id };
  const { verdict } = await decided(proposal("n / 2"), again);
  expect(verdict.asPasted).toBe(method("n / 2"));
  expect(patched({ "solution.py": `class A:\n${method("n")}` }, verdict.patch)).toEqual([
    `class A:\n${method("n / 2")}`,
  ]);
});

test.for([
  ["a project", { "pyproject.toml": "" }],
  ["a loose file", {}],
])("a file that is added to a follow-up joins %s", slow, async ([, more]) => {
  const files = { "one.py": returning("one", 0) + returning("two", 0), ...more };
  const first = await decided(setting("one", 1), { ...asking("one", 1), files });
  const request = {
    task: "two() in one.py is wrong.",
    kind: "fix",
    tests: ["from one import two\nassert two() == int(open('n.txt').read())"],
  };
  const { verdict } = await decided(setting("two", 2).replace("two.py", "one.py"), {
    ...request,
    parentId: first.id,
    files: { "n.txt": "2" },
  });
  expect(patched(files, verdict.patch)[0]).toBe(returning("one", 1) + returning("two", 2));
});

const VITEST = join(import.meta.dirname, "../../node_modules/vitest/vitest.mjs");
const PYTHON = ["def half(n):\n    return n\n", "def half(n):\n    return n / 2\n"];
const script = (wrap) => ["n", "n / 2"].map((body) => wrap(`half(n) {\n  return ${body};\n}`));

test.for([
  ["CommonJS", "lib/maths.cjs", script((code) => `function ${code}\nmodule.exports = { half };\n`)],
  ["an ES module", "maths.mjs", script((code) => `export function ${code}\n`)],
  [
    "TypeScript",
    "src/maths.ts",
    script((code) => `export function ${code.replace("(n)", "(n: number)")}\n`),
  ],
  ["a src layout", "src/shop/maths.py", PYTHON],
  ["a module in src", "src/maths.py", PYTHON],
])("the saved tests run beside code in %s", slow, async ([, path, [before, after]]) => {
  const language = path.endsWith(".py") ? "python" : "ts";
  const request = { task: "half(4) should be 2", kind: "fix", files: { [path]: before } };
  const { id } = await decided(fenced(language, after), request);
  const saved = await server.fetch(`/api/cases/${id}/tests`);
  const [, name] = /filename="(.*)"/.exec(saved.headers.get("content-disposition"));
  const cwd = folderWith({ [name]: await saved.text(), [path]: before });
  const [program, ...args] =
    language === "python"
      ? ["python3", "-Bm", "pytest", name]
      : [process.execPath, VITEST, "run", name];
  const run = () => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });
  expect(run).toThrow("Command failed");
  writeFiles(cwd, { [path]: after });
  expect(run()).toMatch(/\d passed/);
});
