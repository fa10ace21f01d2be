import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const GIT_ENV = {
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@localhost",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@localhost",
};

/** A user's folder on disk, in which real tools run. Declare it with `using`. */
export class ProjectFolder {
  readonly path = mkdtempSync(join(tmpdir(), "code-jury-test-"));

  constructor(files: Record<string, string | Uint8Array> = {}) {
    this.write(files);
  }

  write(files: Record<string, string | Uint8Array>): void {
    for (const [path, contents] of Object.entries(files)) {
      mkdirSync(dirname(join(this.path, path)), { recursive: true });
      writeFileSync(join(this.path, path), contents);
    }
  }

  /** Gives what the shell command printed, and throws if it fails. */
  sh(command: string): Buffer<ArrayBuffer> {
    const env = { ...process.env, ...GIT_ENV };
    const printed = execFileSync("sh", ["-ec", command], { cwd: this.path, env, stdio: "pipe" });
    return Buffer.from(printed);
  }

  [Symbol.dispose](): void {
    rmSync(this.path, { recursive: true, force: true });
  }
}
