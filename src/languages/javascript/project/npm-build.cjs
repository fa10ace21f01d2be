// Runs the downloaded packages' install scripts, with no network and none of the user's settings.
// The arguments are the major versions of Node that the project keeps to.
const { spawnSync } = require("node:child_process");
const { cpSync, existsSync, globSync, readFileSync, realpathSync, rmSync } = require("node:fs");
const path = require("node:path");

const PACKAGE = /(^|\/)node_modules\/(@[^/]+\/)?[^/]+$/;
const BACKUP = "/tmp/before-build";
/** The step has ten minutes, and packages that are not built are still of use. */
const deadline = Date.now() + 8 * 60_000;
const pinned = process.argv.slice(1).map((major) => `/opt/jury/bin/node${major}`);
const prefix = path.resolve(realpathSync(pinned.find(existsSync) ?? process.execPath), "../..");
/** node-gyp would otherwise download Node's headers. Some builds of Node keep libuv's beside them. */
const env = { ...process.env, npm_config_nodedir: prefix, CPATH: `${prefix}/include` };

/** npm's arguments for each step of a package's install, whichever manager laid it out. */
function stepsOf(folder) {
  try {
    const { scripts = {} } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const own = ["preinstall", "install", "postinstall"].filter((name) => name in scripts);
    const compiles = existsSync(`${folder}/binding.gyp`) && !scripts.preinstall && !scripts.install;
    return [
      ...(compiles ? [["exec", "--call", "node-gyp rebuild"]] : []),
      ...own.map((name) => ["run", name, "--ignore-scripts"]),
    ];
  } catch {
    return [];
  }
}

const folders = globSync([
  "**/node_modules/{*,@*/*}/package.json",
  "node_modules/.pnpm/*/node_modules/{*,@*/*}/package.json",
])
  .map((manifest) => path.dirname(manifest))
  .filter((folder) => PACKAGE.test(folder) && realpathSync(folder) === path.resolve(folder))
  .filter((folder) => stepsOf(folder).length > 0);

// A script that downloads must fail here, and most tests do not need what it would fetch. So each
// package is built alone, and one that fails is put back as it came.
for (const folder of folders.sort().reverse()) {
  const seconds = Math.floor((deadline - Date.now()) / 1000);
  if (seconds <= 0) break;
  cpSync(folder, BACKUP, { recursive: true, verbatimSymlinks: true });
  const isBuilt = stepsOf(folder).every((step) => {
    const argv = [`${seconds}`, "npm", "--offline", "--prefix=.", ...step];
    return spawnSync("timeout", argv, { cwd: folder, stdio: "ignore", env }).status === 0;
  });
  if (!isBuilt) {
    rmSync(folder, { recursive: true, force: true });
    cpSync(BACKUP, folder, { recursive: true, verbatimSymlinks: true });
  }
  rmSync(BACKUP, { recursive: true, force: true });
}
