import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { z } from "zod";
import schema from "../../../jury.config.schema.json" with { type: "json" };
import { changeToReview, rivalsToJudge } from "../../../src/cli/exhibits.ts";
import { splitCommand } from "../../../src/cli/input.ts";
import { Config, findProject } from "../../../src/cli/project.ts";
import { workingSnapshot } from "../../../src/cli/snapshot.ts";
import { commit, folderWith, git, repositoryWith, writeFiles } from "../../support/command.ts";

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

it.for([repositoryWith, folderWith])("sends no secret, link or ignored file: %o", async (make) => {
  const root = make({ "naïve name.py": "", ".gitignore": "build/\n", "data/big.csv": "" });
  writeFiles(root, {
    "jury.config.json": '{ "ignore": ["data/"] }',
    ".env": "KEY=1",
    "build/out.py": "",
    "node_modules/x/index.js": "",
    "env/pyvenv.cfg": "",
    "src/new.py": "",
  });
  symlinkSync(".env", join(root, "link.py"));
  const paths = [...(await workingSnapshot(findProject(root))).keys()];
  expect(paths.toSorted()).toEqual(["jury.config.json", "naïve name.py", "src/new.py"]);
});

it("reviews edits and new files, and takes other line ends for no change", async () => {
  const root = repositoryWith({ "a.py": "a = 1\n", "b.py": "b = 1\n", "gone.py": "" });
  writeFiles(root, { "b.py": "b = 1\r\n" });
  expect(await changeToReview(findProject(root))).toBeUndefined();

  writeFiles(root, { "a.py": "a = 2\n", "c.py": "c = 1\n" });
  rmSync(join(root, "gone.py"));
  git(root, "add", "a.py");
  const filesOf = async (staged: boolean): Promise<unknown> =>
    (await changeToReview(findProject(root), { staged }))?.candidates?.[0]?.files;
  expect(await filesOf(false)).toEqual({ "a.py": "a = 2\n", "c.py": "c = 1\n" });
  expect(await filesOf(true)).toEqual({ "a.py": "a = 2\n" });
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
    { label: "main", files: { "a.js": "1\n" } },
    { label: "fix", files: { "a.js": "2\n" } },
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
