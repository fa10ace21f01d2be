import { execFile } from "node:child_process";
import { accessSync, constants, existsSync, globSync, readFileSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { SandboxFault } from "../../sandbox/contract.ts";

/** A language's programs as this machine has them. */
export interface Tool {
  name: string;
  version: string;
  /** Real paths, by the name that a command uses. */
  programs: Record<string, string>;
  /** What the programs need to read. Never a whole prefix, which may be the user's home. */
  paths: string[];
}

export async function findTools(): Promise<Tool[]> {
  const [python, go, rust] = await Promise.all([findPython(), findGo(), findRust()]);
  return [python, findNode(), go, rust, findJava()].filter((tool) => tool !== null);
}

export function supervisingPython(tools: Tool[]): string {
  const python = tools.find((tool) => tool.name === "python")?.programs.python3;
  if (python) return python;
  throw new SandboxFault(
    "The sandbox needs Python to supervise commands, and `python3` was not found. " +
      "Install Python 3.8 or newer and start again.",
  );
}

/** The real path of a program on the PATH. */
export function findProgram(name: string): string | null {
  for (const folder of (process.env.PATH ?? "").split(delimiter)) {
    try {
      accessSync(join(folder, name), constants.X_OK);
      return realpathSync(join(folder, name));
    } catch {
      continue;
    }
  }
  return null;
}

/** The lines that a program prints, or none when it is missing or fails. */
export async function ask(program: string, args: string[]): Promise<string[]> {
  try {
    // Asking must not start the download of a toolchain.
    const env = { ...process.env, GOTOOLCHAIN: "local", RUSTUP_AUTO_INSTALL: "0" };
    const { stdout } = await promisify(execFile)(program, args, { env, timeout: 30_000 });
    return stdout.trimEnd().split("\n");
  } catch {
    return [];
  }
}

export function existing(paths: string[]): string[] {
  return paths.filter((path) => existsSync(path));
}

/** With the headers, against which a package that has no binary is compiled. */
function libraries(prefix: string): string[] {
  return existing(
    ["lib", "lib64", "include", "share/zoneinfo"].map((folder) => join(prefix, folder)),
  );
}

/** Python is asked where it lives, since the PATH may lead to a shim or a virtual environment. */
async function findPython(): Promise<Tool | null> {
  const script = "import sys; print(sys._base_executable, sys.version.split()[0], sep='\\n')";
  const [executable, version] = await ask("python3", ["-I", "-c", script]);
  if (!executable || !version) return null;
  const python = realpathSync(executable);
  const paths = [python, ...libraries(dirname(dirname(python)))];
  return { name: "python", version, programs: { python3: python, python }, paths };
}

function findNode(): Tool {
  const node = realpathSync(process.execPath);
  const prefix = dirname(dirname(node));
  const programs: Record<string, string> = { node };
  for (const name of ["npm", "npx"]) {
    const script = join(prefix, `lib/node_modules/npm/bin/${name}-cli.js`);
    if (existsSync(script)) programs[name] = script;
  }
  const paths = [node, ...libraries(prefix)];
  return { name: "node", version: process.versions.node, programs, paths };
}

async function findGo(): Promise<Tool | null> {
  const [root, version] = await ask("go", ["env", "GOROOT", "GOVERSION"]);
  if (!root || !version || !existsSync(join(root, "bin/go"))) return null;
  const go = realpathSync(join(root, "bin/go"));
  const paths = [go, realpathSync(root)];
  return { name: "go", version: version.replace(/^go/, ""), programs: { go }, paths };
}

/** The PATH may lead to rustup's shim, which works only in the user's home. */
async function findRust(): Promise<Tool | null> {
  const [root] = await ask("rustc", ["--print", "sysroot"]);
  if (!root) return null;
  const programs = programsIn(join(root, "bin"), ["rustc", "rustdoc", "cargo"]);
  const [banner] = programs.rustc ? await ask(programs.rustc, ["--version"]) : [];
  const version = banner?.split(" ")[1];
  if (!version) return null;
  const paths = [...Object.values(programs), ...libraries(realpathSync(root))];
  return { name: "rust", version, programs, paths };
}

function findJava(): Tool | null {
  const compiler = findProgram("javac");
  const root = dirname(dirname(compiler ?? "/"));
  if (!compiler || !existsSync(join(root, "release"))) return null;
  const release = readFileSync(join(root, "release"), "utf8");
  const version = /^JAVA_VERSION="(.*)"/m.exec(release)?.[1] ?? "unknown";
  // Linux distributions keep a JDK's settings in /etc, behind links.
  const paths = [root, ...globSync("/etc/java*")];
  return {
    name: "java",
    version,
    programs: programsIn(dirname(compiler), ["java", "javac"]),
    paths,
  };
}

function programsIn(folder: string, names: string[]): Record<string, string> {
  const found = names.filter((name) => existsSync(join(folder, name)));
  return Object.fromEntries(found.map((name) => [name, realpathSync(join(folder, name))]));
}
