import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { findProgram, putOnPath, SetupError, succeeds } from "./process.mjs";

const NODE_MAJOR = 24;
const USER_CACHE = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
const TOOLS = join(process.env.JURY_CACHE_DIR || join(USER_CACHE, "code-jury"), "tools");

/** Gives the folder that holds `program`, from the cache or conda-forge, or undefined. */
async function fromCondaForge(name, spec, programs) {
  const prefix = join(TOOLS, name);
  // Only these programs go on the path: the prefix also holds an openssl, a zstd and more.
  const shims = join(prefix, "shims");
  const finished = join(prefix, "finished");
  if (existsSync(finished)) return shims;

  const micromamba = findProgram("micromamba") || process.env.MAMBA_EXE;
  if (!micromamba || process.platform === "win32") return undefined;
  console.error(`Fetching ${spec} from conda-forge into ${prefix}`);
  rmSync(prefix, { recursive: true, force: true });
  const channel = ["--override-channels", "--channel", "conda-forge"];
  const create = ["create", "--yes", "--quiet", "--prefix", prefix, ...channel, spec];
  if (!(await succeeds(micromamba, create, { aside: true }))) return undefined;

  mkdirSync(shims);
  for (const program of programs) symlinkSync(join(prefix, "bin", program), join(shims, program));
  writeFileSync(finished, "");
  return shims;
}

export const isNodeRecent = Number.parseInt(process.versions.node, 10) >= NODE_MAJOR;

export async function ensureNode() {
  if (isNodeRecent) {
    if (findProgram("node") !== process.execPath) putOnPath(dirname(process.execPath));
    return;
  }
  const programs = ["node", "npm", "npx"];
  const folder = await fromCondaForge(`node-${NODE_MAJOR}`, `nodejs=${NODE_MAJOR}`, programs);
  if (!folder) {
    throw new SetupError(
      `Code Jury needs Node ${NODE_MAJOR} or newer, and this is Node ${process.versions.node}.\n` +
        `Install it from https://nodejs.org or with "nvm install ${NODE_MAJOR}", then run this again.\n` +
        "With micromamba on the path and conda-forge in reach, it is fetched for you.",
    );
  }
  putOnPath(folder);
}

const SANDBOX_TOOLS = [
  { program: "bwrap", name: "bubblewrap", spec: "bubblewrap" },
  { program: "python3", name: "python3", spec: "python=3.12" },
];

/** Without them the server still starts, on a weaker sandbox. */
export async function ensureSandboxTools() {
  if (process.platform !== "linux") return;
  for (const { program, name, spec } of SANDBOX_TOOLS) {
    if (findProgram(program)) continue;
    const folder = await fromCondaForge(name, spec, [program]);
    if (folder) {
      putOnPath(folder);
      continue;
    }
    console.error(
      `The strongest sandbox needs ${name}, which is not installed. Install it with\n` +
        `"sudo apt-get install ${name}" or "sudo dnf install ${name}", then run this again.`,
    );
  }
}

const RUFF_VERSION = "0.16.9";

/** The path of the one version of ruff that the rules were chosen for. */
export async function ensureRuff() {
  const name = `ruff-${RUFF_VERSION}`;
  const [fromPip, fromConda] = ["bin", "shims"].map((folder) => join(TOOLS, name, folder, "ruff"));
  const kept = [fromConda, fromPip].find((path) => existsSync(path));
  if (kept) return kept;
  const install = ["-m", "pip", "install", "--quiet", "--only-binary", ":all:"];
  const wheel = ["--target", join(TOOLS, name), `ruff==${RUFF_VERSION}`];
  if (await succeeds("python3", [...install, ...wheel], { aside: true })) return fromPip;
  if (await fromCondaForge(name, `ruff=${RUFF_VERSION}`, ["ruff"])) return fromConda;
  throw new SetupError(
    "Linting needs ruff, which could not be fetched. Install pip or micromamba, then run this again.",
  );
}
