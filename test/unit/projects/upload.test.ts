import { randomBytes } from "node:crypto";
import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { zipSync } from "fflate";
import { packTar } from "modern-tar";
import { beforeEach, describe, expect, it } from "vitest";
import { Refusal } from "../../../src/core/refusal.ts";
import { isProject } from "../../../src/core/upload/file-kinds.ts";
import { openFiles } from "../../../src/projects/open-files.ts";
import { deleteProject, getProject, projectStore } from "../../../src/projects/store.ts";
import { saveUpload } from "../../../src/projects/upload.ts";
import { serveRepository } from "../../support/git-server.ts";
import { memoryBucket } from "../../support/memory-bucket.ts";
import { ProjectFolder } from "../../support/project-folder.ts";

const TOKEN = `ghp_${"a1B2c3D4e5".repeat(4)}`;
const MB = 2 ** 20;

let env = memoryBucket();
beforeEach(() => {
  env = memoryBucket();
});

async function upload(body: Uint8Array | object, gitBytes = MB) {
  const bytes = body instanceof Uint8Array ? Buffer.from(body) : JSON.stringify(body);
  const stream = new Blob([bytes]).stream();
  const project = await saveUpload(env, "me", { body: stream, name: undefined, gitBytes });
  const store = projectStore(env, "me");
  const paths = (await store.manifest(project.id)).map(({ path }) => path).sort();
  return { project, store, paths, ...(await openFiles(store, project.id, paths)) };
}

function zipOf(files: Record<string, string>): Uint8Array {
  return zipSync(Object.fromEntries(Object.entries(files).map(([k, v]) => [k, Buffer.from(v)])));
}

function tarOf(files: Record<string, string>): Promise<Uint8Array> {
  return packTar(
    Object.entries(files).map(([name, body]) => ({ header: { name, size: body.length }, body })),
  );
}

const PYTHON_ZIP = `python3 -c '
import os, sys, zipfile
with zipfile.ZipFile(sys.stdout.buffer, "w", zipfile.ZIP_DEFLATED) as made:
    for folder, _, names in os.walk("calc"):
        for path in (os.path.join(folder, name) for name in names):
            if not os.path.islink(path): made.write(path); continue
            link = zipfile.ZipInfo(path); link.external_attr = 0o120777 << 16
            made.writestr(link, os.readlink(path))
    zipfile.ZIP64_LIMIT = zipfile.ZIP_FILECOUNT_LIMIT = 1'`;
const COMMITTED = "cd calc; git init -q; git add -Af; git commit -qm all";

it.for([
  ["tar", "tar -cf - calc"],
  ["tar.gz of a dot", "tar -czf - ./calc"],
  ["pax tar of a repository", `${COMMITTED}; cd ..; tar --format=pax -cf - calc`],
  ["tar.gz padded as macOS pads it", "tar -czf - calc; head -c 9000 /dev/zero"],
  ["streamed zip64", PYTHON_ZIP],
  ["git archive's zip", `${COMMITTED}; git archive --format=zip --prefix=calc/ HEAD`],
  ["git archive's tar.gz", `${COMMITTED}; git archive --format=tar.gz --prefix=calc/ HEAD`],
])("reads the same project from a %s", async ([, command = ""]) => {
  const deep = `${"long-folder/".repeat(12)}größe 数.py`;
  using folder = new ProjectFolder({
    "calc/.gitignore": "build/\r\n*.log\r\n",
    "calc/.env": `TOKEN=${TOKEN}\n`,
    "calc/build/out.py": "",
    "calc/docs/.gitignore": "!keep.log\n",
    "calc/docs/keep.log": "",
    "calc/drop.log": "",
    [`calc/${deep}`]: "size = 1\n",
    "calc/node_modules/left/node_modules/pad/index.js": "",
    "calc/run.sh": "echo hi\n",
    "calc/tests/test_calc.py": "def test_it(): pass\n",
  });
  folder.sh("chmod +x calc/run.sh; ln -s run.sh calc/shortcut");
  const { project, paths, files, formats } = await upload(folder.sh(command));

  const kept = [".gitignore", "docs/.gitignore", "docs/keep.log", deep, "run.sh"];
  expect(paths).toEqual([...kept, "tests/test_calc.py"]);
  expect(files[deep]).toBe("size = 1\n");
  expect(paths.filter((path) => formats[path]?.executable)).toEqual(["run.sh"]);
  expect(project).toMatchObject({ name: "calc", fileCount: 6, language: "python" });
  expect(project.testCommand).toContain("pytest");
  expect(project.leftOut.map(({ path, reason }) => `${reason} ${path}`).sort()).toEqual([
    "ignored build/",
    "ignored drop.log",
    "ignored node_modules/",
    "secret .env",
  ]);
  expect(Object.keys(project.links ?? {})).toEqual(["shortcut"]);
});

it.for<[string, string[], string[]]>([
  ["Finder's litter", ["app/a.py", "__MACOSX/app/._a.py", "app/.DS_Store"], ["a.py"]],
  ["Finder's accents", ["cafe\u0301.py"], ["caf\u00E9.py"]],
  ["backslashes", ["app\\lib\\a.py", "app\\b.py"], ["b.py", "lib/a.py"]],
  ["a doubled wrapper", ["app/app/a.py"], ["a.py"]],
  ["two wrappers around a manifest", ["work/app/go.mod", "work/app/a.go"], ["a.go", "go.mod"]],
  ["a wrapper around src", ["app/src/a.js"], ["src/a.js"]],
  ["a Python package", ["pkg/__init__.py", "pkg/a.py"], ["pkg/__init__.py", "pkg/a.py"]],
  ["a virtual environment", ["a.py", "env/pyvenv.cfg", "env/lib/b.py"], ["a.py"]],
  ["a name that starts like JSON", ["{a}.py", "constructor"], ["constructor", "{a}.py"]],
])("finds the project in an archive with %s", async ([, written, expected]) => {
  const files = Object.fromEntries(written.map((path) => [path, "x"]));
  expect((await upload(zipOf(files))).paths).toEqual(expected);
  expect((await upload(await tarOf(files))).paths).toEqual(expected);
});

it("reads the names that Windows writes in its old code page", async () => {
  const zip = Buffer.from(zipOf({ "cafX.py": "" })).toString("latin1");
  const renamed = Buffer.from(zip.replaceAll("cafX", "caf\x82"), "latin1");
  expect((await upload(renamed)).paths).toEqual(["café.py"]);
});

it("keeps the user's bytes, and leaves out files of secrets", async () => {
  const source = Buffer.from(`\uFEFFKEY = "${TOKEN}"\r\n`, "utf16le");
  const { project, store } = await upload(zipSync({ "a.py": source, id_rsa: Buffer.from(TOKEN) }));
  expect(await store.read(project.id, ["a.py", "id_rsa"])).toEqual(
    new Map([["a.py", new Uint8Array(source)]]),
  );
  expect(project.leftOut).toEqual([{ path: "id_rsa", reason: "secret" }]);
});

it("spreads a large project over a few packs, and leaves out a huge file", async () => {
  const data = Array.from({ length: 10 }, () => randomBytes(MB));
  const members = Object.fromEntries(data.map((bytes, index) => [`${index}.bin`, bytes]));
  const zip = zipSync({ ...members, "huge.bin": new Uint8Array(26 * MB) }, { level: 0 });
  const { project, store } = await upload(zip);

  expect(project.leftOut).toEqual([{ path: "huge.bin", reason: "large" }]);
  const read = await store.read(project.id, Object.keys(members));
  expect(Buffer.concat([...read.values()]).equals(Buffer.concat(data))).toBe(true);
  expect(env.objects.size).toBeLessThanOrEqual(6);
  await deleteProject(env, "me", project.id);
  expect(env.objects.size).toBe(0);
});

it("keeps a project from another owner", async () => {
  const { project } = await upload({ files: { "a.py": "" } });
  expect(await getProject(env, "me", project.id)).toEqual(project);
  await expect(getProject(env, "you", project.id)).rejects.toMatchObject({ status: 404 });
  await expect(getProject(env, "you", `../../me/projects/${project.id}`)).rejects.toThrow(Refusal);
});

describe("refuses, and stores nothing of", () => {
  const many = (count: number) => Array.from({ length: count }, (_, index) => [`${index}.py`, ""]);
  const withByte = (bytes: Uint8Array, at: number, value: number) => bytes.with(at, value);
  const zip = zipOf({ "a.py": "print(1)\n".repeat(50) });
  const directory = Buffer.from(zip).indexOf("PK\x01\x02");

  it.for<[string, () => Promise<object> | object, string]>([
    ["a parent path in a zip", () => zipOf({ "a/../../b.py": "" }), "leads outside the project"],
    ["an absolute path in a tar", () => tarOf({ "/b.py": "" }), "leads outside the project"],
    ["a drive letter", () => ({ files: { "C:\\b.py": "" } }), "leads outside the project"],
    ["a file under a file", () => ({ files: { a: "", "a/b": "" } }), "both a file and a folder"],
    ["too many files", () => ({ files: Object.fromEntries(many(50_001)) }), "than 50,000 files"],
    ["a zip that swells", () => withByte(zip, directory + 27, 0x7f), "unpacks to more than"],
    ["a zip with a password", () => withByte(zip, directory + 8, 1), "has a password"],
    ["a corrupt zip", () => withByte(zip, 36, 0), '"a.py" is corrupt'],
    ["half a zip", () => zip.subarray(0, 60), "its end is missing"],
    ["half a tar.gz", async () => gzipSync(await tarOf({ a: "a" })).subarray(0, 60), "cut short"],
    ["a gzipped text", () => gzipSync("text"), "something other than a tar"],
    ["a 7z", () => Buffer.from("7z\xBC\xAF", "latin1"), "is in the 7z format"],
    ["nothing", () => new Uint8Array(), "is empty"],
    ["secrets alone", () => ({ files: { ".env": "A=1" } }), 'such as ".env" (secret)'],
    ["broken JSON", () => Buffer.from('{"files":'), "not valid JSON"],
    ["a file that is no text", () => ({ files: { "a.py": 1 } }), "files.a.py: "],
    ["no source", () => ({}), "exactly one source"],
    ["a local repository", () => ({ gitUrl: "file:///project" }), "must start with https://"],
  ])("%s", async ([, body, message]) => {
    const refused = upload(await body());
    await expect(refused).rejects.toThrow(Refusal);
    await expect(refused).rejects.toThrow(message);
    expect(env.objects.size).toBe(0);
  });
});

it("meets any damage to an archive with a refusal or the right text", async () => {
  const text = "print(1)\n".repeat(50);
  const archives = [zipOf({ "a.py": text }), gzipSync(await tarOf({ "a.py": text }))];
  const damage = fc.tuple(fc.constantFrom(...archives), fc.nat(), fc.nat(255));
  const isSafe = fc.asyncProperty(damage, async ([archive, at, value]) => {
    const outcome = await upload(archive.with(at % archive.length, value)).then(
      ({ files }) => Object.values(files).join(),
      (error: unknown) => (error instanceof Refusal ? "refused" : error),
    );
    expect([text, "refused"]).toContain(outcome);
  });
  await fc.assert(isSafe, { seed: 3, numRuns: 300 });
});

it("fetches a branch, a tag or a commit from a git server, and explains what it cannot", async () => {
  using folder = new ProjectFolder({ "lib/a.py": "v = 1\n", ".gitignore": "lib\n", ".env": "A=1" });
  folder.sh(`git init -qb trunk; chmod +x lib/a.py; git add -Af; git commit -qm one; git tag -am v1 v1
    git branch old/one; echo "v = 2" > lib/a.py; git commit -qam two`);
  const first = folder.sh("git rev-parse HEAD~").toString().trim();
  using server = await serveRepository(folder.path);
  const gitUrl = `${server.origin}/calc.git`;

  const { project, files, formats } = await upload({ gitUrl });
  expect(files).toEqual({ "lib/a.py": "v = 2\n", ".gitignore": "lib\n" });
  expect(formats["lib/a.py"]?.executable).toBe(true);
  expect(project).toMatchObject({ name: "calc", leftOut: [{ path: ".env", reason: "secret" }] });
  for (const ref of ["v1", "old/one", first]) {
    expect((await upload({ gitUrl, ref })).files["lib/a.py"]).toBe("v = 1\n");
  }

  const signedIn = (token: string) =>
    `${server.origin.replace("//", `//me:${token}@`)}/private.git`;
  expect((await upload({ gitUrl: signedIn("right-token") })).project.fileCount).toBe(2);
  await expect(upload({ gitUrl: signedIn("wrong") })).rejects.toThrow(/^127\S+ does not exist or/);
  await expect(upload({ gitUrl, ref: "v9" })).rejects.toThrow('no branch or tag named "v9"');
  await expect(upload({ gitUrl, ref: "a".repeat(40) })).rejects.toThrow(Refusal);
  await expect(upload({ gitUrl: `${server.origin}/page` })).rejects.toThrow("not a git repository");
  await expect(upload({ gitUrl }, 100)).rejects.toThrow("download is larger than");
});

it.for<[string[], string | undefined, boolean]>([
  [["a.py"], undefined, false],
  [["a.py", "input.txt"], undefined, false],
  [[], "pytest", false],
  [["a.py"], "python a.py", true],
  [["a.py", "test_a.py"], undefined, true],
  [["a.js", "package.json"], undefined, true],
])("tells a project from a snippet: %j, %s", ([paths, command, expected]) => {
  expect(isProject(Object.fromEntries(paths.map((path) => [path, ""])), command)).toBe(expected);
});
