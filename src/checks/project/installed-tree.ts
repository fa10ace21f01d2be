import type { ResultOf, Workspace } from "../../core/record/check.ts";
import type { Environment } from "../../core/record/environment.ts";
import type { Change, Files } from "../../core/record/files.ts";
import type { Layer, Overlay } from "../../sandbox/contract.ts";
import type { CheckContext } from "../context.ts";
import { environmentAfter, manifestsIn } from "./changed-packages.ts";
import { ecosystemsOf } from "./ecosystems.ts";
import { install } from "./install-step.ts";
import { usableEnvironment } from "./own-environment.ts";
import { openProjectFiles, type ProjectFiles } from "./project-files.ts";

/** A name with an optional version: never an option, a path or an address. */
const PACKAGE = /^(@[\w.-]+\/)?[a-z0-9][\w.-]*(\[[\w,-]+\])?([@=<>~!][\w.*^~=<>!,+-]+)?$/i;
const PATH = [
  "/workspace/.jury/venv/bin",
  "/workspace/node_modules/.bin",
  "/opt/jury/bin:/usr/local/bin:/usr/bin:/bin",
].join(":");

/** A tree with its packages installed. `commandIn` gives what a command needs to run on it. */
export interface InstalledTree {
  type: "ready";
  layers: Layer[];
  env: Record<string, string>;
  environment?: Environment;
  project: ProjectFiles;
}

/** What a command spreads in to run on exactly the installed tree, with its own `files` over it. */
export function commandIn(
  { layers, env, environment, project }: InstalledTree,
  files: Files = {},
): Overlay & Pick<InstalledTree, "layers" | "env" | "environment"> {
  const { overlay } = project;
  return { ...overlay, files: { ...overlay.files, ...files }, layers, env, environment };
}

/** Installs the dependencies of the tree after the change, unless the sandbox has them already. */
export async function installTree(
  workspace: Workspace,
  context: CheckContext,
  change: Change = { files: {} },
): Promise<InstalledTree | ResultOf<"unavailable">> {
  const { packages = [], testCommand = "", language } = workspace;
  const misnamed = packages.find((name) => !PACKAGE.test(name));
  if (misnamed !== undefined) {
    const message = `${JSON.stringify(misnamed)} is not the name of a package.`;
    const remedy =
      "Give the name that the package has in its registry, with a version if you wish.";
    return { type: "unavailable", fault: { code: "bad_package", message, remedy } };
  }

  const project = await openProjectFiles(workspace, context.projects, change);
  const installed: Layer[] = [];
  const original = await openProjectFiles({ ...workspace, files: {} }, context.projects);
  const before = await original.read(manifestsIn(change));
  const current = environmentAfter(workspace.environment, before, change);
  const own = await usableEnvironment(current, context.sandbox);
  if ("fault" in own) return own;
  const env = {
    PATH: own.virtualenv ? `${own.virtualenv}/bin:${PATH}` : PATH,
    PYTHONPATH: pythonPath(project.paths),
    ...(own.node && { JURY_NODE: own.node }),
  };
  for (const ecosystem of ecosystemsOf(workspace)) {
    if (ecosystem.own && own[ecosystem.own]) continue;
    const files = await project.read(
      project.paths.filter((path) => ecosystem.manifests.test(path)),
    );
    const allowed = ecosystem.languages.includes(language) ? packages.toSorted() : [];
    const extras = [...ecosystem.runners(testCommand, files), ...allowed];
    if (extras.length === 0 && !ecosystem.hasDependencies(files)) continue;

    const step = { ...ecosystem.installer(files, extras), env: ecosystem.env };
    const layer = await install({ name: ecosystem.name, ...step }, context.sandbox);
    if ("fault" in layer) return layer;
    installed.push(layer);
    Object.assign(env, ecosystem.env);
  }
  // The project goes on top, since an install step may rewrite or remove the manifests in its layer.
  const layers = [...installed, ...project.layers];
  return {
    type: "ready",
    layers,
    env,
    project,
    environment: Object.keys(own).length > 0 ? own : undefined,
  };
}

/** The project is not installed, so its folders are put where Python looks. */
function pythonPath(paths: string[]): string {
  const hasSourceFolder =
    paths.some((path) => /^src\/.*\.py$/.test(path)) && !paths.includes("src/__init__.py");
  const folders = [...(hasSourceFolder ? ["/src"] : []), "", "/.jury/site-packages"];
  return folders.map((folder) => `/workspace${folder}`).join(":");
}
