import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { takeBaseline } from "../../../../src/checks/baseline/baseline.ts";
import { setUpFault } from "../../../../src/core/case/set-up-fault.ts";
import { projectTrials } from "./trial.ts";
import { runsSlowTests, slow } from "../../../support/slow.ts";

const { begin, context, dataDir, store } = projectTrials();

const UNITTEST = `import unittest, sums
class Sums(unittest.TestCase):
    def test_two(self): self.assertEqual(sums.TWO, 2)
`;

/** `app` imports what the build of `sums` makes. */
function workspace(root: object, range: string, more: Record<string, string> = {}) {
  return {
    "package.json": JSON.stringify({ private: true, workspaces: ["packages/*"], ...root }),
    "packages/sums/package.json": JSON.stringify({
      name: "@own/sums",
      version: "1.0.0",
      main: "dist/index.js",
      scripts: { build: "mkdir -p dist && cp source.js dist/index.js" },
    }),
    "packages/sums/source.js": "exports.two = 2;\n",
    "packages/app/package.json": JSON.stringify({
      name: "app",
      version: "1.0.0",
      dependencies: { "@own/sums": range },
      scripts: { test: "NODE_OPTIONS=--no-warnings node --test" },
    }),
    "packages/app/app.test.js": `require("node:test")("two", () => require("node:assert").equal(require("@own/sums").two, 2));`,
    ...more,
  };
}

const TWO = "packages/app/app.test.js > two";
const SEEN = { before: { [TWO]: "pass" }, broken: [TWO] };

async function spoiled(trial: Awaited<ReturnType<typeof begin>>) {
  const { effect } = await trial.propose({ "packages/sums/source.js": "exports.two = 3;\n" });
  return { before: trial.statuses, broken: effect?.broken };
}

describe("a JavaScript workspace is built from the tree under test", { timeout: 300_000 }, () => {
  test("with the user's node_modules, whose link leads to their checkout", slow, async () => {
    const checkout = join(dataDir, "checkout");
    for (const path of [
      "packages/sums/dist/index.js",
      "packages/app/node_modules/inner/index.js",
    ]) {
      mkdirSync(dirname(join(checkout, path)), { recursive: true });
      writeFileSync(join(checkout, path), "exports.two = 2;");
    }
    mkdirSync(join(checkout, "node_modules/@own"), { recursive: true });
    symlinkSync("../../packages/sums", join(checkout, "node_modules/@own/sums"));
    const environment = {
      nodeModules: join(checkout, "node_modules"),
      packageFolders: ["packages/app"],
    };
    const files = workspace({}, "1", { ".nvmrc": "59" });
    files["packages/app/app.test.js"] += 'require("inner");';
    const trial = await begin(files, { environment });
    expect(await spoiled(trial)).toEqual(SEEN);
    expect(trial.baseline.notes).toEqual([expect.stringContaining("asks for Node 59")]);
  });

  test.runIf(runsSlowTests).each([
    ["npm", workspace({}, "1")],
    ["pnpm", workspace({}, "workspace:*", { "pnpm-workspace.yaml": "packages:\n- packages/*\n" })],
    [
      "Yarn 1",
      workspace({ scripts: { test: "yarn workspace app test" } }, "1", { "yarn.lock": "" }),
    ],
    [
      "Yarn 4",
      workspace(
        { packageManager: "yarn@4.9.1", scripts: { test: "yarn workspace app test" } },
        "workspace:*",
      ),
    ],
  ])("with %s", async (_, files) => {
    expect(await spoiled(await begin(files))).toEqual(SEEN);
  });
});

test("a command that sets PYTHONPATH keeps its report", async () => {
  const files = { "lib/sums.py": "TWO = 2", "test_sums.py": UNITTEST };
  const trial = await begin(files, { testCommand: "PYTHONPATH=lib uv run python -m unittest" });
  expect(trial.statuses).toEqual({ "test_sums.Sums.test_two": "pass" });
});

test("a suite that cannot start says what it lacks", async () => {
  const { baseline } = await begin({ "sums.py": "import absent", "test_sums.py": UNITTEST });
  expect(setUpFault(baseline)).toEqual({
    cause: "`ModuleNotFoundError: No module named 'absent'`",
    remedy: expect.stringContaining("test dependencies"),
  });
});

test("a Python project is installed by its own backend, anew for each version", async () => {
  const trial = await begin({
    "pyproject.toml": `[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]
[project]\nname = "sums"\n[project.scripts]\nsums = "sums:main"`,
    "backend.py": `import zipfile
def build_editable(folder):
    open("sums.py", "w").write(open("sums.in").read() + "\\ndef main(): return 0")
    with zipfile.ZipFile(folder + "/sums.whl", "w") as wheel:
        wheel.writestr("sums-1.dist-info/entry_points.txt", "[console_scripts]\\nsums = sums:main")
    return "sums.whl"`,
    "sums.in": "TWO = 2",
    "test_sums.py": `${UNITTEST}    def test_command(self): self.assertEqual(__import__("os").system("sums"), 0)`,
  });
  expect(Object.values(trial.statuses)).toEqual(["pass", "pass"]);
  expect((await trial.propose({ "sums.in": "TWO = 3" })).effect?.broken).toEqual([
    "test_sums.Sums.test_two",
  ]);
});

test("Gradle is refused without the user's own cache", async () => {
  const stored = await store({ "build.gradle": "", "src/test/java/SumsTest.java": "" });
  expect(await takeBaseline({ type: "baseline", workspace: stored }, context())).toMatchObject({
    fault: { remedy: expect.stringContaining("./gradlew test") },
  });
});

test.runIf(runsSlowTests)(
  "Maven gives a result for each JUnit test",
  { timeout: 600_000 },
  async () => {
    const sums = "class Sums { static int two() { return 2; } }";
    const trial = await begin({
      "pom.xml": `<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>b</artifactId><version>1</version>
<properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>
<dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version></dependency></dependencies></project>`,
      "src/main/java/Sums.java": sums,
      "src/test/java/SumsTest.java":
        "public class SumsTest { @org.junit.Test public void two() { org.junit.Assert.assertEquals(2, Sums.two()); } }",
    });
    expect(trial.statuses).toEqual({ "SumsTest > two": "pass" });
    const { effect } = await trial.propose({ "src/main/java/Sums.java": sums.replace("2", "3") });
    expect(effect?.broken).toEqual(["SumsTest > two"]);
  },
);
