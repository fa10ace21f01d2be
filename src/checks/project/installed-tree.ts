import type { ResultOf, Workspace } from "../../core/record/check.ts";
import type { Environment } from "../../core/record/environment.ts";
import type { Change, Files } from "../../core/record/files.ts";
import { WorkspaceFiles } from "../../projects/workspace-files.ts";
import type { Layer, Overlay } from "../../sandbox/contract.ts";
import type { CheckContext } from "../context.ts";
import { environmentAfter, manifestsIn } from "./changed-packages.ts";
import { ECOSYSTEMS, ecosystemsOf } from "../../languages/ecosystems.ts";
import { install } from "./install-step.ts";
import { usableEnvironment } from "./own-environment.ts";

/** A name with an optional version: never an option, a path or an address. */
const PACKAGE = /^(@[\w.-]+\/)?[a-z0-9][\w.-]*(\[[\w,-]+\])?([@=<>~!][\w.*^~=<>!,+-]+)?$/i;
const SYSTEM_PATH = "/opt/jury/bin:/usr/local/bin:/usr/bin:/bin";

/** A tree with its packages installed. `commandIn` gives what a command needs to run on it. */
export interface InstalledTree {
  type: "ready";
  layers: Layer[];
  env: Record<string, string>;
  environment?: Environment;
  project: WorkspaceFiles;
  overlay: Overlay;
  hasPackages: boolean;
}

/** What a command spreads in to run on exactly the installed tree, with its own `files` over it. */
export function commandIn(
  { layers, env, environment, overlay }: InstalledTree,
  files: Files = {},
): Overlay & Pick<InstalledTree, "layers" | "env" | "environment"> {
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

  const project = new WorkspaceFiles(context.projects, workspace, change);
  const [paths, overlay] = await Promise.all([project.paths(), project.overlay()]);
  const installed: Layer[] = [];
  let hasPackages = false;
  const original = new WorkspaceFiles(context.projects, { ...workspace, files: {} });
  const before = await original.read(manifestsIn(change));
  const current = environmentAfter(workspace.environment, before, change);
  const own = await usableEnvironment(current, context.sandbox);
  if ("fault" in own) return own;
  const lookups = ECOSYSTEMS.flatMap((each) => each.packages.lookup?.(paths, own) ?? []);
  const env = { PATH: [...lookups.flatMap(({ programs }) => programs), SYSTEM_PATH].join(":") };
  for (const lookup of lookups) Object.assign(env, lookup.env);
  for (const { languages, packages: manager } of ecosystemsOf(workspace)) {
    const manifests = await project.read(paths.filter((path) => manager.manifests.test(path)));
    const named = languages.includes(language) ? packages.toSorted() : [];
    const installer = manager.installer({ manifests, named, command: testCommand, own });
    if (!installer) continue;
    if ("remedy" in installer) return { type: "unavailable", fault: installer };

    const layer = await install(installer, context.sandbox, await project.layers());
    if ("fault" in layer) return layer;
    installed.push(layer);
    hasPackages ||= !manager.onlyForSuite;
    Object.assign(env, installer.env);
  }
  // The project goes on top, since an install step may rewrite or remove the manifests in its layer.
  const layers = [...installed, ...(await project.layers())];
  return {
    type: "ready",
    layers,
    env,
    project,
    overlay,
    hasPackages,
    environment: Object.keys(own).length > 0 ? own : undefined,
  };
}
