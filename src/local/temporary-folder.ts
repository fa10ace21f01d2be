import { execFile } from "node:child_process";
import { mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

export interface TemporaryFolder extends AsyncDisposable {
  path: string;
}

/** Node's own `mkdtempDisposable` came with 24.4, and cannot remove what a program made read-only. */
export async function temporaryFolder(prefix: string): Promise<TemporaryFolder> {
  const path = await mkdtemp(join(await realpath(tmpdir()), prefix));
  const remove = (): Promise<void> => rm(path, { recursive: true, force: true });
  const unlock = (): Promise<unknown> => promisify(execFile)("chmod", ["-R", "u+rwX", path]);
  return { path, [Symbol.asyncDispose]: () => remove().catch(() => unlock().then(remove)) };
}
