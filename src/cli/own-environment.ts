import { createHash } from "node:crypto";
import { existsSync, lstatSync, readdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join, posix } from "node:path";
import type { Environment } from "../core/record/environment.ts";
import type { Snapshot } from "./snapshot.ts";

const MOST_PACKAGES = 200;
/** Tools write these whenever they run, and no run of ours depends on them. */
const CACHE = /^(__pycache__|\.cache|\.vite.*|\.tmp)$/;

/** A link could come with the repository and lead anywhere, so only real folders are taken. */
export function ownEnvironment(root: string, snapshot: Snapshot): Environment | undefined {
  const inRoot = (name: string): string | undefined => {
    const path = join(root, name);
    const isFolder = lstatSync(path, { throwIfNoEntry: false })?.isDirectory();
    return isFolder && realpathSync(path) === join(realpathSync(root), name) ? path : undefined;
  };
  const paths = [...snapshot.keys()];
  const hasPython = paths.some((path) => path.endsWith(".py"));
  const virtualenv = [process.env.VIRTUAL_ENV, inRoot(".venv"), inRoot("venv")].find(
    (folder) => hasPython && folder && existsSync(join(folder, "pyvenv.cfg")),
  );
  const nodeModules = inRoot("node_modules");
  const packageFolders = paths
    .filter((path) => nodeModules && path.endsWith("/package.json"))
    .map((path) => posix.dirname(path))
    .filter((folder) => inRoot(`${folder}/node_modules`))
    .slice(0, MOST_PACKAGES);
  const gradle = process.env.GRADLE_USER_HOME ?? join(homedir(), ".gradle");
  const usesGradle = paths.some((path) => /^(build|settings)\.gradle(\.kts)?$/.test(path));
  const gradleHome =
    usesGradle && existsSync(join(gradle, "caches/modules-2")) ? gradle : undefined;
  if (!(virtualenv ?? nodeModules ?? gradleHome)) return undefined;

  const stamp = stampOf([
    virtualenv && join(virtualenv, "lib"),
    nodeModules,
    ...packageFolders.map((folder) => join(root, folder, "node_modules")),
    gradleHome && join(gradleHome, "caches/modules-2/files-2.1"),
  ]);
  const inner = packageFolders.length > 0 ? packageFolders : undefined;
  return { virtualenv, nodeModules, packageFolders: inner, gradleHome, stamp };
}

/** Undefined where a folder cannot be read to its end. */
function stampOf(folders: (string | undefined)[]): string | undefined {
  const hash = createHash("sha256");
  const add = (folder: string): void => {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = `${folder}/${entry.name}`;
      if (CACHE.test(entry.name)) continue;
      if (entry.isDirectory()) add(path);
      else hash.update(`${path} ${lstatSync(path).ctimeMs}\n`);
    }
  };
  try {
    for (const folder of folders) if (folder) add(folder);
    return hash.digest("hex");
  } catch {
    return undefined;
  }
}
