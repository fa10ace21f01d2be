import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { putOnPath, ROOT } from "../../scripts/process.mjs";

/** Takes two fixed costs off Python, which the tests start thousands of times. */
export function setup() {
  // A jail cannot write the supervisor's bytecode, but reads it if it is there and up to date.
  const script =
    "import compileall, sys; compileall.compile_dir(sys.argv[1], quiet=2); print(sys.executable)";
  const supervisor = join(ROOT, "src/local/sandbox/supervisor");
  const python = execFileSync("python3", ["-c", script, supervisor], { encoding: "utf8" }).trim();

  // A version manager's shim takes ten times as long as Python to start.
  const bin = mkdtempSync(join(tmpdir(), "code-jury-test-"));
  writeFileSync(join(bin, "python3"), `#!/bin/sh\nexec "${python}" "$@"\n`, { mode: 0o755 });
  putOnPath(bin);
  return () => rmSync(bin, { recursive: true, force: true });
}
