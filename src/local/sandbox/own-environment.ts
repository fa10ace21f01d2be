import { existsSync, globSync, readdirSync, readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { ALREADY_INSTALLED, type Command, type CommandResult } from "../../sandbox/contract.ts";
import type { Mount } from "./jail.ts";
import type { CommandRun } from "./supervise.ts";

const SECRET = /^\.(?:env|npmrc|netrc|pypirc|ssh|aws|git$)/;

/** A run that names what may not be mounted ends as a command that cannot be started does. */
export async function withOwnMounts(
  run: CommandRun,
  work: (mounts: Mount[]) => Promise<CommandResult>,
): Promise<CommandResult> {
  let mounts: Mount[];
  try {
    mounts = ownMounts(run.command.environment);
  } catch (error) {
    return { ...ALREADY_INSTALLED, exitCode: 126, stderr: (error as Error).message };
  }
  return work(mounts);
}

/**
 * What a run may see of the user's own installs. A repository can bring folders and links of these
 * names, so each is checked where it really lies. Throws what is wrong with one.
 */
export function ownMounts(environment: Command["environment"] = {}): Mount[] {
  const { virtualenv, nodeModules, packageFolders = [], node, gradleHome } = environment;
  const moved = [
    ...(nodeModules ? nodeModulesMounts(nodeModules, packageFolders) : []),
    ...(gradleHome ? gradleMounts(gradleHome) : []),
  ];
  const mounts = [
    ...(virtualenv ? virtualenvMounts(virtualenv) : []),
    ...(node ? programMounts(node, /^node(?:js)?$/, "libnode*") : []),
    ...moved.map((mount) => ({ ...mount, isMoved: true })),
  ];
  // The system's own are in every jail already.
  return mounts.filter(({ target }) => !/^\/(?:usr|bin|lib)(?:\/|$)/.test(target));
}

function located(path: string): string {
  if (!isAbsolute(path) || !existsSync(path))
    throw new Error(`${path} is not the absolute path of something on this machine.`);
  const real = realpathSync(path);
  if (join(realpathSync(homedir()), "/").startsWith(join(real, "/")))
    throw new Error(`${path} holds your home folder.`);
  return real;
}

function withoutSecrets(folder: string): string {
  const secret = readdirSync(folder).find((name) => SECRET.test(name));
  if (secret) throw new Error(`${folder} holds ${secret}, which may be a secret.`);
  return folder;
}

/** Never at the user's own paths, where a workspace's link could lead to their checkout. */
function nodeModulesMounts(folder: string, packageFolders: string[]): Mount[] {
  const source = located(folder);
  if (basename(source) !== "node_modules")
    throw new Error(`${folder} is not a node_modules folder.`);
  const root = dirname(source);
  const inner = packageFolders.map((path) => {
    const modules = `${root}/${path}/node_modules`;
    if (located(modules) !== modules) throw new Error(`${path} is not a folder of the project.`);
    return { source: withoutSecrets(modules), target: `/opt/jury/own/${path}/node_modules` };
  });
  // Node looks there too, and the workspace's own stays free for tools that write to it.
  return [{ source: withoutSecrets(source), target: "/node_modules" }, ...inner];
}

/** Only what was downloaded. Its settings, which lie beside that, hold passwords. */
function gradleMounts(home: string): Mount[] {
  const real = located(home);
  return ["caches/modules-2", "wrapper/dists"]
    .map((part) => ({ source: join(real, part), target: `/opt/jury/gradle/${part}` }))
    .filter(({ source }) => existsSync(source) && realpathSync(source) === source);
}

/** Only its own parts, since it may have been made in a folder that holds much else. */
function virtualenvMounts(folder: string): Mount[] {
  const real = located(folder);
  const parts = ["pyvenv.cfg", "bin", "lib"].map((name) => {
    const source = join(real, name);
    if (!existsSync(source) || realpathSync(source) !== source)
      throw new Error(`${folder} is not a virtualenv: it has no ${name} of its own.`);
    return {
      source: name === "pyvenv.cfg" ? source : withoutSecrets(source),
      target: join(folder, name),
    };
  });
  // On some systems Python looks in lib64, which is a link to lib.
  parts.push({ source: join(real, "lib"), target: join(folder, "lib64") });

  let python = join(folder, "bin/python");
  const program = located(python);
  if (dirname(program) === join(real, "bin")) return parts;
  while (dirname(python) === join(folder, "bin"))
    python = resolve(dirname(python), readlinkSync(python));
  return [...parts, ...programMounts(python, /^(?:python|pypy)[\d.]*t?$/, "{python,pypy}*/os.py")];
}

/** A program, and the `lib` beside its folder if that holds the program's own library. */
function programMounts(path: string, name: RegExp, library: string): Mount[] {
  const source = located(path);
  if (!name.test(basename(source)))
    throw new Error(`${path} is not the program that it should be.`);
  const lib = join(dirname(source), "../lib");
  const isOwn = globSync(library, { cwd: lib }).length > 0 && realpathSync(lib) === lib;
  const libraries = isOwn
    ? [{ source: withoutSecrets(lib), target: join(dirname(path), "../lib") }]
    : [];
  return [{ source, target: path }, ...libraries];
}
