import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { gzipSync, strToU8, zipSync } from "fflate";
import { packTar } from "modern-tar";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { prepareWorkspace } from "../../../src/checks/project/prepare-workspace.ts";
import type { Workspace } from "../../../src/core/record/check.ts";
import { projectTrials } from "./trial.ts";

const { begin, context, dataDir } = projectTrials();
vi.setConfig({ testTimeout: 180_000 });
afterEach(() => vi.unstubAllEnvs());

test("packages come from the user's own index, which the tests cannot see", async () => {
  const index = join(dataDir, "wheels");
  mkdirSync(index);
  const wheel = zipSync({
    "tiny.py": strToU8("VALUE = 7"),
    "tiny-1.0.dist-info/METADATA": strToU8("Metadata-Version: 2.1\nName: tiny\nVersion: 1.0\n"),
    "tiny-1.0.dist-info/WHEEL": strToU8("Wheel-Version: 1.0\nRoot-Is-Purelib: true\n"),
    "tiny-1.0.dist-info/RECORD": strToU8(""),
  });
  writeFileSync(join(index, "tiny-1.0-py3-none-any.whl"), wheel);
  vi.stubEnv("PIP_NO_INDEX", "1");
  vi.stubEnv("PIP_FIND_LINKS", index);

  const check = `import os, tiny
assert tiny.VALUE == 7 and "PIP_FIND_LINKS" not in os.environ and not os.path.exists("${index}")`;
  const files = { "requirements.txt": "-e .\ntiny==1.0\n", "check.py": check };
  const trial = await begin(files, { testCommand: "python check.py" });
  expect(trial.statuses).toEqual({ "python check.py": "pass" });

  const snippet: Workspace = { language: "python", mainFile: "main.py", files: {} };
  expect(await prepareWorkspace({ ...snippet, packages: ["absent"] }, context())).toMatchObject({
    fault: { code: "install_failed", message: expect.stringContaining("absent") },
  });
  expect(await prepareWorkspace({ ...snippet, packages: ["--pre"] }, context())).toMatchObject({
    fault: { code: "bad_package" },
  });
});

test("a private npm package is fetched once with the user's token, and runs no script", async () => {
  const manifest = { name: "@own/tiny", version: "1.0.0", scripts: { postinstall: "exit 1" } };
  const contents = { "package.json": JSON.stringify(manifest), "index.js": "module.exports = 7;" };
  const tar = await packTar(
    Object.entries(contents).map(([name, body]) => ({
      header: { name: `package/${name}`, size: body.length },
      body,
    })),
  );
  let downloads = 0;
  const registry = createServer(({ url, headers }, response) => {
    if (headers.authorization !== "Bearer secret") return response.writeHead(401).end();
    if (url === "/tiny.tgz") {
      downloads += 1;
      return response.end(gzipSync(tar));
    }
    const release = { ...manifest, dist: { tarball: `http://${headers.host}/tiny.tgz` } };
    return response.end(JSON.stringify({ name: manifest.name, versions: { "1.0.0": release } }));
  });
  await once(registry.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void registry.close());
  const address = `//127.0.0.1:${(registry.address() as AddressInfo).port}/`;
  const npmrc = join(dataDir, "npmrc");
  writeFileSync(npmrc, `@own:registry=http:${address}\n${address}:_authToken=secret\n`);
  vi.stubEnv("npm_config_userconfig", npmrc);
  vi.stubEnv("npm_config_registry", `http:${address}absent/`);

  const trial = await begin({
    "package.json": JSON.stringify({ dependencies: { "@own/tiny": "1" } }),
    "tiny.test.js": 'require("assert").equal(require("@own/tiny"), 7);',
  });
  expect(trial.statuses).toEqual({ "tiny.test.js": "pass" });
  expect((await trial.propose({ "other.js": "" })).statuses).toEqual(["pass"]);
  expect(downloads).toBe(1);
});
