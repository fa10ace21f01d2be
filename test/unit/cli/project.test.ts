import { chmodSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { z } from "zod";
import schema from "../../../jury.config.schema.json" with { type: "json" };
import { changeToReview, rivalsToJudge } from "../../../src/cli/case-code.ts";
import { splitCommand } from "../../../src/cli/input.ts";
import { Config, findProject } from "../../../src/cli/project.ts";
import { workingSnapshot } from "../../../src/cli/snapshot.ts";
import { commit, folderWith, git, repositoryWith, writeFiles } from "../../support/command.ts";

const NO_CHANGE = { bytes: {}, executable: {}, removed: [], leftOut: [] };

it("publishes the schema that it reads the config file by", () => {
  expect(schema).toEqual(z.toJSONSchema(Config));
});

it.for(["model", "baseUrl", "url", "install", "sandbox", "environment"])(
  "refuses a repository's say on %s",
  (key) => {
    const root = folderWith({ "jury.config.json": JSON.stringify({ [key]: "x" }) });
    expect(() => findProject(root)).toThrow(`Unrecognized key: "${key}"`);
  },
);

it("takes the nearest config file as the root, else the nearest manifest, else the repository", () => {
  const top = repositoryWith({ "app/package.json": "{}", "app/src/a.js": "", "docs/a.md": "" });
  expect(findProject(join(top, "docs")).root).toBe(top);
  expect(findProject(join(top, "app/src")).root).toBe(join(top, "app"));
  writeFiles(top, { "jury.config.json": '\uFEFF{ "preset": "quick" }\r\n' });
  expect(findProject(join(top, "app/src"))).toMatchObject({
    root: top,
    config: { preset: "quick" },
  });
});

it.for([repositoryWith, folderWith])(
  "sends no secret, ignored file or link that leads out: %o",
  async (make) => {
    const root = make({ "naïve name.py": "", ".gitignore": "build/\n", "data/big.csv": "" });
    writeFiles(root, {
      "jury.config.json": '{ "ignore": ["data/"] }',
      ".env": "KEY=1",
      "build/out.py": "",
      "node_modules/x/index.js": "",
      "env/pyvenv.cfg": "",
      "src/new.py": "",
    });
    symlinkSync("src/new.py", join(root, "link.py"));
    symlinkSync("../../elsewhere", join(root, "src/out"));
    const paths = [...(await workingSnapshot(findProject(root))).keys()];
    expect(paths.toSorted()).toEqual([
      ".gitignore",
      "jury.config.json",
      "link.py",
      "naïve name.py",
      "src/new.py",
    ]);
  },
);

it("reviews all that differs, but not the line ends that git itself converts", async () => {
  const files = { "a.py": "a = 1\n", "b.txt": "b\n", "c.sh": "c\n", "gone.py": "" };
  const root = repositoryWith({ ...files, ".gitattributes": "*.txt eol=crlf\n" });
  writeFiles(root, { "b.txt": "b\r\n", "__pycache__/a.pyc": "", "env/pyvenv.cfg": "" });
  expect(await changeToReview(findProject(root))).toBeUndefined();

  writeFiles(root, { "a.py": "a = 2\n", "c.sh": "c\r\n", "empty.py": "" });
  chmodSync(join(root, "c.sh"), 0o755);
  rmSync(join(root, "gone.py"));
  git(root, "add", "a.py");
  const changeOf = async (staged: boolean): Promise<unknown> =>
    (await changeToReview(findProject(root), { staged }))?.candidates?.[0];
  const staged = { ...NO_CHANGE, label: "Your change", bytes: { "a.py": btoa("a = 2\n") } };
  expect(await changeOf(true)).toEqual(staged);
  expect(await changeOf(false)).toEqual({
    ...staged,
    bytes: { ...staged.bytes, "c.sh": btoa("c\r\n"), "empty.py": "" },
    executable: { "c.sh": true },
    removed: ["gone.py"],
  });
});

it("sends a submodule's files, and names the parts of a change that it cannot send", async () => {
  const root = repositoryWith({ "a.py": "a = 1\n", ".env": "KEY=1" });
  git(root, "clone", repositoryWith({ "lib.py": "1\n" }), "lib");
  commit(root, {});
  commit(join(root, "lib"), { "lib.py": "2\n" });
  writeFiles(root, { ".env": "KEY=2", "data.bin": new Uint8Array(3 * 2 ** 20) });
  symlinkSync("a.py", join(root, "b.py"));
  const { snapshot, candidates } = (await changeToReview(findProject(root))) ?? {};
  expect(String(snapshot?.get("lib/lib.py")?.bytes)).toBe("1\n");
  expect(candidates?.[0]).toEqual({
    ...NO_CHANGE,
    label: "Your change",
    leftOut: [
      { path: ".env", reason: "secret" },
      { path: "lib", reason: "submodule" },
      { path: "b.py", reason: "link" },
      { path: "data.bin", reason: "large" },
    ],
  });
});

it("judges branches from their fork, in a project below the top", async () => {
  const top = repositoryWith({ "app/package.json": "{}", "app/a.js": "1\n", "other.txt": "" });
  git(top, "switch", "--create", "fix");
  commit(top, { "app/a.js": "2\n", "other.txt": "changed" });
  const project = findProject(join(top, "app"));
  const { candidates, snapshot } = await rivalsToJudge(project, ["main", "fix"], {
    inProject: false,
  });
  expect(candidates).toEqual([
    { ...NO_CHANGE, label: "main" },
    { ...NO_CHANGE, label: "fix", bytes: { "a.js": btoa("2\n") } },
  ]);
  expect([...(snapshot?.keys() ?? [])]).toEqual(["a.js", "package.json"]);
});

it("gives the words after -- to a shell as they were typed", () => {
  const typed = ["pytest", "-k", "a and it's"];
  expect(splitCommand(["bug", ...typed], ["fix", "bug", "--", ...typed])).toEqual({
    words: ["bug"],
    command: `pytest -k 'a and it'\\''s'`,
  });
  expect(splitCommand(["make a && make b"], ["--", "make a && make b"]).command).toBe(
    "make a && make b",
  );
});
