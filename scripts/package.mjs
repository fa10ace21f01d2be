// Builds the Node side into lib/, since Node strips no types under node_modules.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { build } from "rolldown";
import { ROOT } from "./process.mjs";

const LIB = join(ROOT, "lib");
const manifest = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
/** Left out of lib/. semver is among them because its modules' cycle does not survive the build. */
const installed = Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies });

/** llama.cpp's builds, and a copier that only node-llama-cpp's own downloader tries to load. */
const NATIVE = /^@(node-llama-cpp|reflink)\//;

/** What node-llama-cpp reads beside its modules. Its sources, for compiling, are left out. */
const LLAMA_FILES = [
  "llama/binariesGithubRelease.json",
  "llama/llama.cpp.info.json",
  "llama/grammars",
];

/** npm packs no folder named node_modules, and nothing in one may be taken for our own package. */
function placeOf(path) {
  return path.replace(/^src\//, "").replaceAll("node_modules", "vendor");
}

function copy(path, filter) {
  cpSync(join(ROOT, path), join(LIB, placeOf(path)), { recursive: true, filter });
}

rmSync(LIB, { recursive: true, force: true });
// Each module stays a file of its own, so that what it finds or starts by its own path is still there.
// As a dependency, node-llama-cpp would bring every GPU's build with it.
const { output } = await build({
  cwd: ROOT,
  input: "src/cli/main.ts",
  platform: "node",
  logLevel: "warn",
  external: (id) =>
    NATIVE.test(id) || installed.some((name) => id === name || id.startsWith(`${name}/`)),
  output: {
    dir: LIB,
    preserveModules: true,
    preserveModulesRoot: ROOT,
    entryFileNames: ({ name }) => `${placeOf(name)}.js`,
  },
});

copy(
  "src/local",
  (path) => statSync(path).isDirectory() || !/\.ts$|tsconfig|__pycache__/.test(path),
);
copy("node_modules/node-llama-cpp/package.json");
for (const file of LLAMA_FILES) copy(`node_modules/node-llama-cpp/${file}`);

const packages = output
  .flatMap(({ moduleIds = [] }) => moduleIds)
  .flatMap((id) => /node_modules\/(?:.*node_modules\/)?(?:@[^/]+\/)?[^/]+/.exec(id)?.[0] ?? []);
for (const folder of new Set(packages)) {
  if (!existsSync(join(ROOT, folder))) continue;
  const licences = readdirSync(join(ROOT, folder)).filter((name) => /^licen[cs]e/i.test(name));
  for (const name of licences) copy(`${folder}/${name}`);
}
