// Runs the downloaded packages' install scripts, with no network and none of the user's settings.
const { spawnSync } = require("node:child_process");
const { cpSync, existsSync, globSync, readFileSync, realpathSync, rmSync } = require("node:fs");
const path = require("node:path");

const PACKAGE = /(^|\/)node_modules\/(@[^/]+\/)?[^/]+$/;
const BACKUP = "/tmp/before-build";
/** The step has ten minutes, and packages that are not built are still of use. */
const deadline = Date.now() + 8 * 60_000;
const prefix = path.resolve(process.execPath, "../..");
/** node-gyp would otherwise download Node's headers. Some builds of Node keep libuv's beside them. */
const env = { ...process.env, npm_config_nodedir: prefix, CPATH: `${prefix}/include` };

function hasScript(folder) {
  try {
    const { scripts = {} } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const script = scripts.preinstall ?? scripts.install ?? scripts.postinstall;
    return script !== undefined || existsSync(`${folder}/binding.gyp`);
  } catch {
    return false;
  }
}

const folders = globSync("**/node_modules/{*,@*/*}/package.json")
  .map((manifest) => path.dirname(manifest))
  .filter((folder) => PACKAGE.test(folder) && realpathSync(folder) === path.resolve(folder))
  .filter(hasScript);

// A script that downloads must fail here, and most tests do not need what it would fetch. So each
// package is built alone, and one that fails is put back as it came.
for (const folder of folders.sort().reverse()) {
  const seconds = Math.floor((deadline - Date.now()) / 1000);
  if (seconds <= 0) break;
  cpSync(folder, BACKUP, { recursive: true, verbatimSymlinks: true });
  const rebuild = ["npm", "rebuild", "--prefix=/workspace", "--offline", `./${folder}`];
  const { status } = spawnSync("timeout", [`${seconds}`, ...rebuild], { stdio: "ignore", env });
  if (status !== 0) {
    rmSync(folder, { recursive: true, force: true });
    cpSync(BACKUP, folder, { recursive: true, verbatimSymlinks: true });
  }
  rmSync(BACKUP, { recursive: true, force: true });
}
