import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Files } from "../../../src/core/record/files.ts";

const COLLECT =
  "import checks\nfor name in dir(checks):\n    if name.startswith('test_'): getattr(checks, name)()";

/** Runs an exported test file beside the given files, with nothing of ours. Gives its complaint. */
export function runExported(language: string, source: string, files: Files): string {
  const folder = mkdtempSync(join(tmpdir(), "jury-exported-"));
  const isPython = language === "python";
  for (const [path, text] of Object.entries(files)) writeFileSync(join(folder, path), text);
  writeFileSync(join(folder, isPython ? "checks.py" : "checks.mjs"), source);
  const options = { cwd: folder, encoding: "utf8", timeout: 60_000 } as const;
  const run = isPython
    ? spawnSync("python3", ["-c", COLLECT], options)
    : spawnSync(process.execPath, ["checks.mjs"], options);
  rmSync(folder, { recursive: true });
  return run.status === 0 ? "" : `${run.status}: ${run.stdout}${run.stderr}`;
}
