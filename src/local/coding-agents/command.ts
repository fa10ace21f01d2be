// An agent's command line, and what its jail must hold for that to run.
import { existsSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join, resolve, sep } from "node:path";
import { existing } from "../sandbox/toolchain.ts";

const SCRIPT = /\.[cm]?[jt]s$/;
/** The jail has its own of these, whatever shim or link the PATH leads to. */
const IN_EVERY_JAIL = ["node", "python", "python3"];

function absolute(word: string): string {
  return resolve(word.replace(/^~(?=\/)/, homedir()));
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

/** Where the program is, without following a link. */
export function locateProgram(word: string): string | null {
  const folders = (process.env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => folder.startsWith("/"));
  const places = word.includes("/")
    ? [absolute(word)]
    : folders.map((folder) => join(folder, word));
  return places.find(isFile) ?? null;
}

function ancestorsOf(path: string): string[] {
  return path === dirname(path) ? [] : [dirname(path), ...ancestorsOf(dirname(path))];
}

/** The path by which the jail names a file, and all that must be readable with it. */
function placed(path: string): { path: string; readable: string[] } {
  const real = realpathSync(path);
  const virtualenv = [path, real]
    .map((each) => dirname(dirname(each)))
    .find((folder) => existsSync(join(folder, "pyvenv.cfg")));
  if (virtualenv) {
    // Python finds its packages by the path that it was started with.
    const python = existing([join(virtualenv, "bin/python")]).map((link) => realpathSync(link));
    const installation = python.flatMap((program) => [
      dirname(program),
      join(dirname(program), "../lib"),
    ]);
    return {
      path: path.startsWith(virtualenv) ? path : real,
      readable: existing([virtualenv, ...installation]),
    };
  }
  const above = ancestorsOf(real);
  const packages = above.findLast((folder) => folder.endsWith(`${sep}node_modules`));
  if (packages) return { path: real, readable: [packages] };
  if (!SCRIPT.test(real)) return { path: real, readable: [real] };
  const [manifest] = existing(above.map((folder) => join(folder, "package.json")));
  const modules = existing(above.map((folder) => join(folder, "node_modules")));
  return { path: real, readable: [real, ...modules, ...(manifest ? [manifest] : [])] };
}

function overlaps(first: string, second: string): boolean {
  const [one, other] = [join(first, sep), join(second, sep)];
  return one.startsWith(other) || other.startsWith(one);
}

/** A word, or the value of an `--option=` in it, that names a file or a folder makes that readable. */
export function resolveCommand(
  [program = "", ...words]: string[],
  dataFolder: string,
): { argv: string[]; readable: string[]; forbidden?: string } {
  const located = IN_EVERY_JAIL.includes(program) ? null : locateProgram(program);
  const start = located ? placed(located) : { path: program, readable: [] };
  const rest = words.map((word) => {
    const [, option = "", value = ""] = /^(--?[\w-]+=)?(.*)$/s.exec(word) ?? [];
    // A bare word such as "acp" or "test" is a subcommand, even beside a folder of that name.
    const path = absolute(value);
    const isNamed = value.includes("/") ? existsSync(path) : value.includes(".") && isFile(path);
    if (!isNamed) return { path: word, readable: [] };
    const found = placed(path);
    return { ...found, path: option + found.path };
  });
  const readable = [start, ...rest].flatMap((each) => each.readable);
  const [data, home] = [realpathSync(dataFolder), join(homedir(), sep)];
  const forbidden = readable.find(
    (path) => overlaps(path, data) || home.startsWith(join(path, sep)),
  );
  return { argv: [start, ...rest].map(({ path }) => path), readable, forbidden };
}
