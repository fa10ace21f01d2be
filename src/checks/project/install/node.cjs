// Installs what package.json asks for, and the packages named as arguments.
// Not a shell script: sh drops the variables that hold npm's scoped registries and tokens.
const { spawnSync } = require("node:child_process");
const { existsSync } = require("node:fs");

const OPTIONS = [
  // This step has a network, so no package's own code runs in it.
  "--ignore-scripts",
  "--no-audit",
  "--no-fund",
  "--fetch-retries=1",
  "--fetch-retry-mintimeout=1000",
  "--prefix=/workspace",
];

/** Stops at the first that succeeds, and otherwise exits with the last one's complaint. */
function tryInTurn(...commands) {
  let ended;
  for (const words of commands) {
    ended = spawnSync("npm", [...OPTIONS, ...words], { stdio: ["ignore", "ignore", "pipe"] });
    if (ended.status === 0) return;
  }
  console.error(String(ended.error ?? ended.stderr));
  process.exit(ended.error?.code === "ENOENT" ? 127 : 1);
}

const packages = process.argv.slice(1);
if (existsSync("package.json")) tryInTurn(["ci"], ["install"], ["install", "--legacy-peer-deps"]);
if (packages.length > 0) tryInTurn(["install", "--no-save", "--legacy-peer-deps", ...packages]);
