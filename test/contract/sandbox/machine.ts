import { globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { afterAll, vi } from "vitest";

/** Call it while tests are being collected. The folder goes when the file's tests end. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "code-jury-test-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** How many processes on this machine have the word in their command line. */
export function countProcesses(word: string): number {
  return globSync("/proc/[0-9]*/cmdline").filter((path) => {
    try {
      return readFileSync(path, "utf8").includes(word);
    } catch {
      return false;
    }
  }).length;
}

/** Puts a shell script ahead of any program of that name, until variables are unstubbed. */
export function putOnPath(folder: string, name: string, script: string): void {
  const bin = mkdtempSync(join(folder, "bin-"));
  writeFileSync(join(bin, name), `#!/bin/sh\n${script}`, { mode: 0o755 });
  vi.stubEnv("PATH", bin + delimiter + process.env.PATH);
}
