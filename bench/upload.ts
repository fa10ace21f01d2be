// Times the upload of generated projects to the built product, and reads workerd's peak memory (Linux).
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { packTar } from "modern-tar";
import { serveRepository } from "../test/support/git-server.ts";
import { ProjectFolder } from "../test/support/project-folder.ts";
import { startServer, type TestServer } from "../test/support/server.ts";

const FILE_COUNTS = [2000, 20_000];
const FUNCTIONS_A_FILE = 75;

function generate(count: number): Record<string, Uint8Array> {
  const files: Record<string, Uint8Array> = {};
  for (let file = 0; file < count; file++) {
    const functions = Array.from({ length: FUNCTIONS_A_FILE }, (_, index) => {
      const factor = Math.imul(file * FUNCTIONS_A_FILE + index, 2_654_435_761) >>> 0;
      return `def scale_${file}_${index}(value, offset):\n    return value * ${factor} + offset\n`;
    });
    files[`app/part${file % 200}/module${file}.py`] = Buffer.from(functions.join("\n"));
  }
  return files;
}

function peakMegabytes({ process: { pid } }: TestServer): number {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").trim().split(" ");
  const status = children
    .map((child) => readFileSync(`/proc/${child}/status`, "utf8"))
    .find((text) => text.includes("workerd"));
  return Math.round(Number(/VmHWM:\s+(\d+)/.exec(status ?? "")?.[1]) / 1024);
}

async function measure(source: string, body: Uint8Array | string): Promise<object> {
  const server = await startServer();
  try {
    const before = peakMegabytes(server);
    const started = performance.now();
    const response = await server.fetch("/api/projects", { method: "POST", body });
    const seconds = Number(((performance.now() - started) / 1000).toFixed(1));
    if (!response.ok) throw new Error(await response.text());
    const { fileCount, bytes } = (await response.json()) as { fileCount: number; bytes: number };
    const size = Math.round(bytes / 2 ** 20);
    return { source, files: fileCount, MB: size, seconds, addedMB: peakMegabytes(server) - before };
  } finally {
    await server.close();
  }
}

const rows: object[] = [];
for (const count of FILE_COUNTS) {
  const files = generate(count);
  const entries = Object.entries(files).map(([name, body]) => ({
    header: { name, size: body.length },
    body,
  }));
  rows.push(await measure("zip", zipSync(files, { level: 1 })));
  rows.push(await measure("tar.gz", gzipSync(await packTar(entries), { level: 1 })));

  using folder = new ProjectFolder(files);
  folder.sh("git init -q; git add -A; git -c gc.auto=0 commit -qm all; git repack -qad --window=0");
  using git = await serveRepository(folder.path);
  rows.push(await measure("git", JSON.stringify({ gitUrl: `${git.origin}/calc.git` })));
}
console.table(rows);
