import { execFileSync } from "node:child_process";
import {
  existsSync,
  globSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import type { CheckContext } from "../../../../src/checks/context.ts";
import { detectTestCommand } from "../../../../src/languages/ecosystems.ts";
import type { ProjectStore } from "../../../../src/projects/contract.ts";
import { mainLanguage } from "../../../../src/core/upload/file-kinds.ts";
import type { Backend } from "../../../../src/sandbox/contract.ts";
import { OwnerLayers } from "../../../../src/sandbox/owner-layers.ts";

/** A project's id is the folder that holds it. */
const projects: ProjectStore = {
  async manifest(folder) {
    return globSync(["**", "**/.*", ".*/**"], { cwd: folder })
      .filter((path) => statSync(join(folder, path)).isFile())
      .map((path) => ({ path, hash: "", bytes: 0, executable: false }));
  },
  async read(folder, paths) {
    const present = paths.filter((path) => existsSync(join(folder, path)));
    return new Map(present.map((path) => [path, readFileSync(join(folder, path))]));
  },
  layers: async (folder) => [{ id: folder, key: folder }],
};

export async function storeProject(
  parent: string,
  files: Record<string, string>,
  command?: string,
) {
  const id = mkdtempSync(join(parent, "project-"));
  const paths = Object.keys(files);
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(id, path)), { recursive: true });
    writeFileSync(join(id, path), text);
  }
  const testCommand = command ?? (await detectTestCommand(paths, (path) => files[path]));
  const language = mainLanguage(paths);
  return {
    id,
    name: "project",
    fileCount: paths.length,
    bytes: 0,
    language,
    testCommand,
    leftOut: [],
  };
}

export function contextOverFolders(backend: Backend): CheckContext {
  const layers = new OwnerLayers(backend, {
    async get(folder) {
      const archive = execFileSync("tar", ["-czf", "-", "-C", folder, "."], { maxBuffer: 2 ** 30 });
      return { body: new Blob([archive]).stream() };
    },
  });
  return { projects, sandbox: { run: (command) => layers.run("owner", command) } };
}
