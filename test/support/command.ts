import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const MAIN = join(import.meta.dirname, "../../src/cli/main.ts");

export interface Ran {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** The developer's own server, key, model and colours never reach a test's command. */
export function plainEnvironment(extra: Record<string, string> = {}): Record<string, string> {
  const isOwn = /^(JURY_(?!CACHE)|FORCE_COLOR|VIRTUAL_ENV|npm_(?!config_(cache|registry)))/;
  const kept = Object.entries(process.env).filter(([name]) => !isOwn.test(name));
  return { ...(Object.fromEntries(kept) as Record<string, string>), ...extra };
}

export function start(
  [program = "", ...args]: string[],
  options: { cwd: string; env?: Record<string, string>; input?: string },
): Promise<Ran> & { child: ChildProcess } {
  const child = spawn(program, args, { cwd: options.cwd, env: plainEnvironment(options.env) });
  child.stdin.end(options.input);
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  const ran = ended.then(([stdout, stderr]) => ({ status: child.exitCode, stdout, stderr }));
  return Object.assign(ran, { child });
}

export function writeFiles(folder: string, files: Record<string, string | Uint8Array>): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** A folder that lasts until the test ends. */
export function folderWith(files: Record<string, string | Uint8Array> = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "code-jury-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  return folder;
}

export function git(folder: string, ...args: string[]): string {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  return execFileSync("git", [...identity, "-c", "commit.gpgsign=false", ...args], {
    cwd: folder,
    encoding: "utf8",
    stdio: "pipe",
  });
}

export function commit(folder: string, files: Record<string, string>): void {
  writeFiles(folder, files);
  git(folder, "add", "--all");
  git(folder, "commit", "--message", "Change");
}

export function repositoryWith(files: Record<string, string>): string {
  const folder = folderWith();
  git(folder, "init", "--initial-branch", "main");
  commit(folder, files);
  return folder;
}
