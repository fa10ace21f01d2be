// Downloads pnpm or Yarn by the command in the arguments, and then the project's packages with that.
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");

const [kind, program, ...words] = process.argv.slice(1);
const GUARD = "/tmp/only-git.cjs";
const PREFIX = "npm_config_";
const BIN = "/workspace/.jury/manager/node_modules/.bin";
/** A lock file that is out of date is tried again, as a change to the manifests may leave it so. */
const TRIES = {
  pnpm: ["--frozen-lockfile", "--no-frozen-lockfile"].map(
    (lock) =>
      `pnpm install ${lock} --ignore-scripts --ignore-pnpmfile --store-dir=/tmp/store --config.package-import-method=copy`,
  ),
  yarn: ["yarn install --ignore-scripts --ignore-engines --non-interactive --no-progress"],
  berry: ["yarn install --mode=skip-build"],
};
/** They hold addresses, and an address may hold a token. */
const LEFT_BY_INSTALL = [
  "**/package.json",
  "{pnpm-lock.yaml,pnpm-workspace.yaml,yarn.lock,.yarnrc.yml,.yarn}",
  "**/*.patch",
];
const LEFT_AMONG_PACKAGES = [".modules.yaml", ".pnpm/lock.yaml", ".yarn-integrity"];

const fetched = spawnSync(program, words, { stdio: "inherit" });
if (fetched.status !== 0) process.exit(fetched.status ?? 1);

// The user's settings go into files. As variables, a package's own .npmrc could quote them.
const isSetting = (entry) => entry[0].startsWith(PREFIX);
const settings = new Map(
  Object.entries(process.env)
    .filter(isSetting)
    .map(([name, value]) => [name.slice(PREFIX.length), value]),
);
const usual = () => spawnSync("npm", ["config", "get", "registry"], { cwd: "/tmp" }).stdout;
const registry = String(settings.get("registry") ?? usual()).replace(/\/?\s*$/, "");
const npmrc = [...settings].map(([name, value]) => {
  return `${/^\w+$/.test(name) ? name.replaceAll("_", "-") : name}=${value}\n`;
});
fs.writeFileSync("/tmp/.npmrc", npmrc.join(""));
if (kind === "berry") fs.writeFileSync("/tmp/.yarnrc.yml", JSON.stringify(berrySettings()));
if (kind === "yarn") useRegistryInLock();

// Both prepare a git dependency with its own scripts, whatever they are told.
fs.writeFileSync(
  GUARD,
  `const { ChildProcess } = require("node:child_process");
const { spawn } = ChildProcess.prototype;
ChildProcess.prototype.spawn = function (options) {
  const isGit = /^(\\/usr\\/bin\\/)?git$/.test(options.file);
  return spawn.call(this, isGit ? options : { ...options, file: "/bin/true", args: ["true"] });
};`,
);
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter((entry) => !isSetting(entry))),
  NODE_OPTIONS: `--require=${GUARD}`,
  GIT_ALLOW_PROTOCOL: "https:http:ssh:git",
  GIT_TERMINAL_PROMPT: "0",
};

let ended;
for (const line of TRIES[kind]) {
  const [name, ...rest] = line.split(" ");
  ended = spawnSync(`${BIN}/${name}`, rest, { env, encoding: "utf8", maxBuffer: 2 ** 28 });
  if (ended.status === 0) break;
}
if (ended.status !== 0) {
  console.error(String(ended.error ?? `${ended.stdout.slice(-4000)}${ended.stderr.slice(-4000)}`));
  process.exit(1);
}
// Yarn runs no script unless its lock file is the one that it installed from.
if (kind === "berry") fs.copyFileSync("yarn.lock", ".jury/manager/yarn.lock");
const left = fs.globSync(LEFT_BY_INSTALL, { exclude: ["**/node_modules"] });
for (const path of [...left, ...LEFT_AMONG_PACKAGES.map((name) => `node_modules/${name}`)]) {
  fs.rmSync(path, { recursive: true, force: true });
}

/** Yarn 1 fetches from the addresses in its lock file, which name the public registry. */
function useRegistryInLock() {
  const lock = fs.existsSync("yarn.lock") ? fs.readFileSync("yarn.lock", "utf8") : "";
  const publicRegistry = /(?<=resolved ")https?:\/\/registry\.(yarnpkg|npmjs)\.\w+(?=\/)/g;
  fs.writeFileSync(
    "yarn.lock",
    lock.replace(publicRegistry, () => registry),
  );
  fs.writeFileSync("/tmp/.yarnrc", `registry "${registry}"\n`);
}

function berrySettings() {
  const [npmScopes, npmRegistries] = [{}, {}];
  for (const [name, value] of settings) {
    const [, scope] = /^@(.+):registry$/.exec(name) ?? [];
    const [, address, secret] = /^(\/\/.+?)\/?:(_authToken|_auth)$/.exec(name) ?? [];
    if (scope) npmScopes[scope] = { npmRegistryServer: value };
    const key = secret === "_auth" ? "npmAuthIdent" : "npmAuthToken";
    if (address) npmRegistries[address] = { npmAlwaysAuth: true, [key]: value };
  }
  const servers = [registry, ...Object.values(npmScopes).map((each) => each.npmRegistryServer)];
  const { https_proxy, HTTPS_PROXY, http_proxy, HTTP_PROXY } = process.env;
  return {
    npmRegistryServer: registry,
    npmScopes,
    npmRegistries,
    unsafeHttpWhitelist: servers
      .filter((server) => server.startsWith("http:"))
      .map((server) => new URL(server).hostname),
    httpsProxy: settings.get("https_proxy") ?? https_proxy ?? HTTPS_PROXY,
    httpProxy: settings.get("proxy") ?? http_proxy ?? HTTP_PROXY,
    httpsCaFilePath: settings.get("cafile"),
    enableScripts: false,
    enableImmutableInstalls: false,
  };
}
