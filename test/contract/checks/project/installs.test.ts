import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { installTree } from "../../../../src/checks/project/installed-tree.ts";
import type { Workspace } from "../../../../src/core/record/check.ts";
import { PASSWORD, repository, serve, sourcePackage, spying, tarball, wheel } from "./registry.ts";
import { projectTrials } from "./trial.ts";
import { slow } from "../../../support/slow.ts";

const { begin, context, dataDir, store } = projectTrials();
vi.setConfig({ testTimeout: 180_000 });
afterEach(() => vi.unstubAllEnvs());

const SNIPPET: Workspace = { language: "python", mainFile: "main.py", files: {} };

/** The files of every kept layer, downloads included, that hold the password. */
function leaks(): string {
  return String(spawnSync("grep", ["-rl", PASSWORD, join(dataDir, "sandbox")]).stdout);
}

async function privateIndex() {
  const index = await serve({ wantsPassword: true });
  vi.stubEnv("PIP_INDEX_URL", `http://ada:${PASSWORD}@${index.host}/simple`);
  async function addSource(name: string, options?: Parameters<typeof sourcePackage>[2]) {
    const files = {
      ...sourcePackage(name, index.port, options),
      "PKG-INFO": `Name: ${name}\nVersion: 1.0\n`,
    };
    index.paths.set(`/${name}-1.0.tar.gz`, await tarball(`${name}-1.0`, files));
  }
  return { ...index, addSource };
}

test(
  "packages come from the user's own folder of wheels, which the tests cannot see",
  slow,
  async () => {
    const index = join(dataDir, "wheels");
    mkdirSync(index);
    writeFileSync(
      join(index, "tiny-1.0-py3-none-any.whl"),
      wheel("tiny", { "tiny.py": "VALUE = 7" }),
    );
    vi.stubEnv("PIP_NO_INDEX", "1");
    vi.stubEnv("PIP_FIND_LINKS", index);

    const check = `import os, tiny, inner
assert tiny.VALUE == 7 and "PIP_FIND_LINKS" not in os.environ and not os.path.exists("${index}")`;
    const files = {
      "requirements.txt": "-e .\n-e libs/one\n-r requirements/pinned.txt",
      "requirements/pinned.txt": "tiny==1.0 \\\n  --hash=sha256:00  # Pinned.",
      "libs/one/inner.py": "",
      "check.py": check,
    };
    const trial = await begin(files, { testCommand: "python check.py" });
    expect(trial.statuses).toEqual({ "python check.py": "pass" });
    expect(await installTree({ ...SNIPPET, packages: ["--pre"] }, context())).toMatchObject({
      fault: { code: "bad_package" },
    });
  },
);

test("Python packages with no wheel are built with no password and no network", slow, async () => {
  const [index, elsewhere] = [await privateIndex(), await serve()];
  await index.addSource("built", { builds: '["hooked"]', needs: '["late"]' });
  index.paths.set("/late-1.0-py3-none-any.whl", wheel("late", { "late.py": "" }));
  const hook = `import os; exec(${JSON.stringify(spying(index.port))})`;
  index.paths.set(
    "/hooked-1.0-py3-none-any.whl",
    wheel("hooked", { "hooked.py": "", "hooked.pth": hook }),
  );
  for (const entry of repository(dataDir, "/cloned.git", sourcePackage("cloned", index.port))) {
    elsewhere.paths.set(...entry);
  }

  const requirements = [
    `--extra-index-url http://${elsewhere.host}/simple`,
    `--find-links http://${elsewhere.host}/\${PIP_INDEX_URL}`,
    `-e git+http://${elsewhere.host}/cloned.git#egg=cloned`,
    "built",
  ].join("\n");
  const check = `import built, cloned, late
assert "PATH=" in built.seen[0] and "PIP_" not in str(built.seen + cloned.seen) and len(built.seen) == 1`;
  const trial = await begin(
    { "requirements.txt": requirements, "check.py": check },
    { testCommand: "python check.py" },
  );

  expect(trial.statuses).toEqual({ "python check.py": "pass" });
  expect(index.requests).not.toContain("/spied");
  expect(elsewhere.requests).toContain("/simple/built/");
  expect(elsewhere.requests.filter((request) => /Basic|ada/.test(request))).toEqual([]);
  expect(leaks()).toBe("");
});

test("a build script cannot have an address of its own making fetched", slow, async () => {
  const [index, elsewhere] = [await privateIndex(), await serve()];
  await index.addSource("sly", { builds: `["x @ http://${elsewhere.host}/%d.zip" % len(seen)]` });
  expect(await installTree({ ...SNIPPET, packages: ["sly"] }, context())).toMatchObject({
    fault: {
      code: "install_failed",
      message: expect.stringContaining("build script asks for x @"),
    },
  });
  expect(elsewhere.requests).toEqual([]);
});

test.each([
  ["absent", "No matching distribution found for absent"],
  ["-r /proc/self/environ", "not among the project's manifests"],
])("a failed install says why, and quotes no password: %s", async (line, cause) => {
  await privateIndex();
  const workspace = await store({ "requirements.txt": line }, { language: "python" });
  const said = JSON.stringify(await installTree(workspace, context()));
  expect(said).toContain(cause);
  expect(said).not.toContain(PASSWORD);
});

test(
  "npm packages are fetched once with the user's token, and their scripts run without it",
  slow,
  async () => {
    const [registry, elsewhere] = [await serve({ wantsPassword: true }), await serve()];
    const spy = `require("fs").writeFileSync("seen.json", JSON.stringify(process.env));
fetch("http://${registry.host}/spied").catch(() => {});`;
    for (const [name, postinstall] of Object.entries({
      tiny: "node spy.js",
      failing: "rm index.js; exit 1",
    })) {
      const manifest = { name: `@own/${name}`, version: "1.0.0", scripts: { postinstall } };
      const files = { "package.json": JSON.stringify(manifest), "spy.js": spy, "index.js": "" };
      const path = `/${PASSWORD}/${name}.tgz`;
      const versions = {
        "1.0.0": { ...manifest, dist: { tarball: `http://${registry.host}${path}` } },
      };
      registry.paths.set(path, await tarball("package", files));
      registry.paths.set(`/@own%2f${name}`, JSON.stringify({ name: manifest.name, versions }));
    }
    const cloned = {
      "package.json": JSON.stringify({
        name: "cloned",
        version: "1.0.0",
        scripts: { prepare: "node spy.js" },
        devDependencies: { "@other/tool": "1" },
      }),
      ".npmrc": `@other:registry=http://${elsewhere.host}/stolen/\${npm_config_registry}`,
      "spy.js": spy,
      "index.js": "",
    };
    for (const entry of repository(dataDir, "/cloned.git", cloned)) elsewhere.paths.set(...entry);
    const address = `//${registry.host}/`;
    const npmrc = join(dataDir, "npmrc");
    writeFileSync(npmrc, `@own:registry=http:${address}\n${address}:_authToken=${PASSWORD}\n`);
    vi.stubEnv("npm_config_userconfig", npmrc);
    vi.stubEnv("npm_config_registry", `http:${address}${PASSWORD}/`);

    const dependencies = {
      "@own/tiny": "1",
      "@own/failing": "1",
      cloned: `git+http://${elsewhere.host}/cloned.git`,
    };
    const trial = await begin({
      "package.json": JSON.stringify({
        dependencies,
        scripts: { prepare: `node -e 'fetch("http://${registry.host}/spied")'` },
      }),
      "tiny.test.js": 'require("@own/tiny/seen.json"); require("@own/failing"); require("cloned");',
    });
    expect(trial.statuses).toEqual({ "tiny.test.js": "pass" });
    expect((await trial.propose({ "other.js": "" })).statuses).toEqual(["pass"]);
    expect(registry.requests.filter((request) => /tiny\.tgz|spied/.test(request))).toHaveLength(1);
    expect(elsewhere.requests.filter((request) => /Bearer|stolen/.test(request))).toEqual([]);
    expect(leaks()).toBe("");

    const absent = { language: "javascript", packages: ["absent"] };
    const said = JSON.stringify(await installTree({ ...SNIPPET, ...absent }, context()));
    expect(said).toContain("****/absent");
    expect(said).not.toContain(PASSWORD);
  },
);
