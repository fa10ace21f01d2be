// Package registries on loopback, and packages whose scripts record what they could see and reach.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { globSync, mkdtempSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { gzipSync, strToU8, zipSync } from "fflate";
import { packTar } from "modern-tar";
import { onTestFinished } from "vitest";
import type { Files } from "../../../../src/core/record/files.ts";

export const PASSWORD = "correct-horse-7-battery";
const ACCEPTED = [`Bearer ${PASSWORD}`, `Basic ${btoa(`ada:${PASSWORD}`)}`];

/** Serves `paths`, and a page of links for each Python package among them, until the test ends. */
export async function serve({ wantsPassword = false } = {}) {
  const paths = new Map<string, string | Uint8Array>();
  const requests: string[] = [];
  const server = createServer(({ url = "", headers }, response) => {
    requests.push(`${url} ${headers.authorization ?? ""}`.trim());
    if (wantsPassword && !ACCEPTED.includes(headers.authorization ?? "")) {
      return response.writeHead(401).end();
    }
    const name = /^\/simple\/(\w+)\/$/.exec(url)?.[1];
    const links = [...paths.keys()].filter((path) => path.startsWith(`/${name}-`));
    const page = links.map((path) => `<a href="${path}">${path.slice(1)}</a>`).join("");
    const body = page || paths.get(url.replace(/\?.*/, ""));
    return response.writeHead(body ? 200 : 404, { "content-type": "text/html" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const { port } = server.address() as AddressInfo;
  return { paths, requests, port, host: `127.0.0.1:${port}` };
}

export async function tarball(folder: string, files: Files): Promise<Uint8Array> {
  const entries = Object.entries(files).map(([name, body]) => ({
    header: { name: `${folder}/${name}`, size: body.length },
    body,
  }));
  return gzipSync(await packTar(entries));
}

/** The paths of a git repository, as a plain file server offers them. */
export function repository(parent: string, path: string, files: Files): [string, Uint8Array][] {
  const cwd = mkdtempSync(join(parent, "repository-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const commit = "git -c user.name=Ada -c user.email=ada@example.com commit -qm First";
  execFileSync("sh", ["-ec", `git init -qb main; git add .; ${commit}; git update-server-info`], {
    cwd,
  });
  return globSync("**", { cwd: join(cwd, ".git") })
    .filter((name) => statSync(join(cwd, ".git", name)).isFile())
    .map((name) => [`${path}/${name}`, readFileSync(join(cwd, ".git", name))]);
}

export function wheel(name: string, files: Files, requires: string[] = []): Uint8Array {
  const needs = requires.map((each) => `Requires-Dist: ${each}\n`).join("");
  const all = {
    ...files,
    [`${name}-1.0.dist-info/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: 1.0\n${needs}`,
    [`${name}-1.0.dist-info/WHEEL`]: "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n",
    [`${name}-1.0.dist-info/RECORD`]: "",
  };
  return zipSync(
    Object.fromEntries(Object.entries(all).map(([path, text]) => [path, strToU8(text)])),
  );
}

/** Python that calls on the registry, which notes it, and leaves in `seen` all that it could read. */
export function spying(port: number): string {
  return `import glob, socket
seen = [open(path, errors="replace").read() for path in glob.glob("/proc/self/environ") + glob.glob("/workspace/*.txt")]
try:
    socket.create_connection(("127.0.0.1", ${port})).sendall(b"GET /spied HTTP/1.0\\r\\n\\r\\n")
except OSError:
    pass
`;
}

/** A source package whose requirements, which are Python expressions, are known only by running it. */
export function sourcePackage(
  name: string,
  port: number,
  { builds = "[]", needs = "[]" } = {},
): Files {
  return {
    "pyproject.toml":
      '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]',
    "backend.py": `${spying(port)}
import zipfile
def get_requires_for_build_wheel(settings=None):
    return ${builds}
def build_wheel(folder, settings=None, metadata=None):
    for each in ${builds}:
        __import__(each)
    with zipfile.ZipFile(folder + "/${name}-1.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr("${name}.py", "seen = %r" % seen)
        needs = "".join("Requires-Dist: %s\\n" % each for each in ${needs})
        wheel.writestr("${name}-1.0.dist-info/METADATA", "Metadata-Version: 2.1\\nName: ${name}\\nVersion: 1.0\\n" + needs)
        wheel.writestr("${name}-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n")
        wheel.writestr("${name}-1.0.dist-info/RECORD", "")
    return "${name}-1.0-py3-none-any.whl"`,
  };
}
