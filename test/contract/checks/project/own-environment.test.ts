import { execFileSync } from "node:child_process";
import { globSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { installTree } from "../../../../src/checks/project/installed-tree.ts";
import { projectTrials } from "./trial.ts";
import { slow } from "../../../support/slow.ts";

const { begin, context, dataDir, store } = projectTrials();

test("a project's virtualenv is used as it is, read-only and without what lies beside it", async () => {
  const virtualenv = join(dataDir, "venv");
  execFileSync("python3", ["-m", "venv", "--without-pip", virtualenv]);
  const [packages = ""] = globSync(`${virtualenv}/lib/*/site-packages`);
  writeFileSync(join(packages, "private.py"), "VALUE = 7");
  writeFileSync(join(virtualenv, "pip.conf"), "password");

  const check = `import private, sys
assert private.VALUE == 7
for path, mode in ((private.__file__, "a"), (sys.prefix + "/pip.conf", "r")):
    try: open(path, mode)
    except OSError: continue
    sys.exit(path)`;
  const files = { "requirements.txt": "private==1.0\n", "check.py": check };
  const trial = await begin(files, { testCommand: "python check.py", environment: { virtualenv } });
  expect(trial.statuses).toEqual({ "python check.py": "pass" });
});

test("a project's node_modules and runtime serve its test runner", slow, async () => {
  const environment = {
    nodeModules: join(import.meta.dirname, "../../../../node_modules"),
    node: process.execPath,
  };
  const files = {
    "package.json":
      '{ "scripts": { "test": "vitest run" }, "devDependencies": { "vitest": "0.0.0-own" } }',
    "vitest.config.mjs": "export default {};",
    "a.test.mjs":
      'import { test } from "vitest";\nimport { z } from "zod";\ntest("parses", () => z.number().parse(1));',
  };
  expect(Object.values((await begin(files, { environment })).statuses)).toEqual(["pass"]);
});

test("nothing else can be mounted in their name", async () => {
  const folder = (name: string) => {
    mkdirSync(join(dataDir, name), { recursive: true });
    return join(dataDir, name);
  };
  const papers = folder("papers");
  writeFileSync(join(papers, "diary"), "");
  symlinkSync(papers, join(folder("linked"), "node_modules"));
  writeFileSync(join(folder("tokens/node_modules"), ".npmrc"), "");
  for (const name of ["lib-link", "python-link"])
    writeFileSync(join(folder(`${name}/bin`), "../pyvenv.cfg"), "");
  symlinkSync(papers, join(dataDir, "lib-link/lib"));
  symlinkSync(join(papers, "diary"), join(folder("python-link/lib"), "../bin/python"));

  for (const [environment, reason] of [
    [{ virtualenv: homedir() }, "home folder"],
    [{ virtualenv: ".venv" }, "absolute path"],
    [{ virtualenv: papers }, "no pyvenv.cfg"],
    [{ virtualenv: join(dataDir, "lib-link") }, "no lib of its own"],
    [{ virtualenv: join(dataDir, "python-link") }, "not the program"],
    [{ nodeModules: join(dataDir, "linked/node_modules") }, "not a node_modules"],
    [{ nodeModules: join(dataDir, "tokens/node_modules") }, "may be a secret"],
    [{ node: join(papers, "diary") }, "not the program"],
  ] as const) {
    expect(await installTree(await store({}, { environment }), context())).toMatchObject({
      fault: { code: "bad_environment", message: expect.stringContaining(reason) },
    });
  }
});
