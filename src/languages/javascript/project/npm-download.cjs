// Downloads into a folder what its package.json asks for, and the packages named after it.
// Not a shell script: sh drops the variables that hold npm's scoped registries and tokens.
const { spawnSync } = require("node:child_process");
const { existsSync, globSync, mkdirSync, rmSync, writeFileSync } = require("node:fs");

const [folder, ...packages] = process.argv.slice(1);
const GUARD = "/tmp/only-one-npm.cjs";
const OPTIONS = [
  "--ignore-scripts",
  // Some releases of npm run `prepare` for a git dependency or a workspace in spite of that.
  "--script-shell=true",
  "--no-audit",
  "--no-fund",
  "--fetch-retries=1",
  "--fetch-retry-mintimeout=1000",
  `--prefix=${folder}`,
];
const ENV = {
  ...process.env,
  NODE_OPTIONS: `--require=${GUARD}`,
  GIT_ALLOW_PROTOCOL: "https:http:ssh:git",
  GIT_TERMINAL_PROMPT: "0",
};

/** Stops at the first that succeeds, and otherwise exits with the last one's complaint. */
function tryInTurn(...commands) {
  let ended;
  for (const words of commands) {
    ended = spawnSync("npm", [...OPTIONS, ...words], {
      stdio: ["ignore", "ignore", "pipe"],
      env: ENV,
    });
    if (ended.status === 0) return;
  }
  console.error(String(ended.error ?? ended.stderr));
  process.exit(ended.error?.code === "ENOENT" ? 127 : 1);
}

// npm starts a second npm inside a git dependency, whose own .npmrc could then name a program to
// run or put a token into an address. Any Node below the first one ends at once.
writeFileSync(GUARD, "if (process.env.IN_NPM) process.exit(0); process.env.IN_NPM = '1';");
mkdirSync(folder, { recursive: true });
process.chdir(folder);
if (existsSync("package.json")) tryInTurn(["ci"], ["install"], ["install", "--legacy-peer-deps"]);
if (packages.length > 0) tryInTurn(["install", "--no-save", "--legacy-peer-deps", ...packages]);

// Manifests and lock files hold addresses, and an address may hold a token.
const manifests = globSync("**/{package,package-lock,npm-shrinkwrap}.json", {
  exclude: ["**/node_modules"],
});
for (const path of [...manifests, "yarn.lock", "node_modules/.package-lock.json"]) {
  rmSync(path, { force: true });
}
