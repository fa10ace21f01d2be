#!/usr/bin/env node
// The `jury` command. It starts under whatever Node the machine has, and finds one that will do.
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ROOT, SetupError } from "../scripts/process.mjs";
import { ensureNode, ensureSandboxTools, isNodeRecent } from "../scripts/toolchain.mjs";

/** A checkout runs its source, and an installed package what `npm pack` built. */
async function findMain() {
  if (existsSync(join(ROOT, "src/cli/main.ts"))) {
    const { ensureBuild, ensurePackages } = await import("../scripts/build.mjs");
    await ensurePackages();
    // A host gives `jury mcp` seconds to start, and the server that it starts later builds itself.
    if (process.argv[2] !== "mcp") await ensureBuild();
    return "../src/cli/main.ts";
  }
  if (existsSync(join(ROOT, "lib/cli/main.js"))) return "../lib/cli/main.js";
  throw new SetupError(
    "Code Jury was installed unbuilt. Install it again without --ignore-scripts.",
  );
}

async function runUnderNewerNode() {
  await ensureNode();
  const child = spawn("node", process.argv.slice(1), { stdio: "inherit" });
  for (const signal of ["SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
  // A terminal sends Ctrl-C to the child too, and a second one would end it at once.
  process.on("SIGINT", () => process.stderr.isTTY || child.kill("SIGINT"));
  child.on("exit", (code) => process.exit(code ?? 2));
}

async function main() {
  if (!isNodeRecent) return runUnderNewerNode();
  if (process.argv.includes("serve")) {
    await ensureNode();
    await ensureSandboxTools();
  }
  await import(await findMain());
}

main().catch((error) => {
  if (!(error instanceof SetupError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
});
