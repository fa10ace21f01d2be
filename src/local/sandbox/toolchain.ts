import { execFile } from "node:child_process";
import { accessSync, constants, existsSync, globSync, readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { SandboxFault } from "../../sandbox/contract.ts";
import type { Machine, Tool } from "../../languages/toolchain.ts";
import { TOOLCHAINS } from "../../languages/toolchains.ts";

export const THIS_MACHINE: Machine = {
  env: process.env,
  home: homedir(),
  node: { path: realpathSync(process.execPath), version: process.versions.node },
  ask,
  findProgram,
  realPath: (path) => (existsSync(path) ? realpathSync(path) : null),
  read: (path) => (existsSync(path) ? readFileSync(path, "utf8") : ""),
  glob: (pattern) => globSync(pattern),
};

export async function findTools(): Promise<Tool[]> {
  const found = await Promise.all(TOOLCHAINS.map((toolchain) => toolchain.find(THIS_MACHINE)));
  return found.filter((tool) => tool !== null);
}

export function supervisingPython(tools: Tool[]): string {
  const { programs, version = "" } = tools.find((tool) => tool.name === "python") ?? {};
  const python = programs?.python3;
  if (python && version.localeCompare("3.8", "en", { numeric: true }) >= 0) return python;
  const found = python ? `${python} is version ${version}` : "`python3` was not found";
  throw new SandboxFault(
    `The sandbox needs Python to supervise commands, and ${found}. Put Python 3.8 or newer first on the PATH, and start again.`,
  );
}

export function findProgram(name: string): string | null {
  for (const folder of (process.env.PATH ?? "").split(delimiter)) {
    try {
      accessSync(join(folder, name), constants.X_OK);
      return realpathSync(join(folder, name));
    } catch {
      continue;
    }
  }
  return null;
}

export async function ask(program: string, args: string[], more = {}): Promise<string[]> {
  try {
    const env = { ...process.env, ...more };
    const { stdout } = await promisify(execFile)(program, args, { env, timeout: 30_000 });
    return stdout.trimEnd().split("\n");
  } catch {
    return [];
  }
}

export function existing(paths: string[]): string[] {
  return paths.filter((path) => existsSync(path));
}
