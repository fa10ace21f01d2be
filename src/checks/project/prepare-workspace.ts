import { hashText } from "../../core/hash.ts";
import type { ResultOf, Workspace } from "../../core/record/check.ts";
import type { Environment } from "../../core/record/environment.ts";
import type { Fault } from "../../core/record/fault.ts";
import type { CommandResult, Layer, Sandbox } from "../../sandbox/contract.ts";
import type { CheckContext } from "../context.ts";
import type { Toolkit } from "../languages/language.ts";
import { ecosystemsOf } from "./ecosystems.ts";
import { usableEnvironment } from "./own-environment.ts";
import { openProjectFiles, type ProjectFiles } from "./project-files.ts";
import { lastPart } from "./last-part.ts";

const INSTALL_LIMITS = { timeoutMs: 600_000, memoryMb: 2048, diskMb: 4096, outputBytes: 2_000_000 };
/** A name with an optional version: never an option, a path or an address. */
const PACKAGE = /^(@[\w.-]+\/)?[a-z0-9][\w.-]*(\[[\w,-]+\])?([@=<>~!][\w.*^~=<>!,+-]+)?$/i;
const PATH = [
  "/workspace/.jury/venv/bin",
  "/workspace/node_modules/.bin",
  "/opt/jury/bin:/usr/local/bin:/usr/bin:/bin",
].join(":");

/** What every command in a workspace needs, beneath the workspace's own `files`. */
export interface PreparedWorkspace {
  type: "ready";
  layers: Layer[];
  env: Record<string, string>;
  environment?: Environment;
  project: ProjectFiles;
}

/** Installs the workspace's dependencies, unless the sandbox has them for these manifests. */
export async function prepareWorkspace(
  workspace: Workspace,
  context: CheckContext,
): Promise<PreparedWorkspace | ResultOf<"unavailable">> {
  const { packages = [], testCommand = "", language } = workspace;
  const misnamed = packages.find((name) => !PACKAGE.test(name));
  if (misnamed !== undefined) {
    const message = `${JSON.stringify(misnamed)} is not the name of a package.`;
    const remedy =
      "Give the name that the package has in its registry, with a version if you wish.";
    return { type: "unavailable", fault: { code: "bad_package", message, remedy } };
  }

  const project = await openProjectFiles(workspace, context.projects);
  const installed: Layer[] = [];
  const own = await usableEnvironment(workspace.environment, context.sandbox);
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

    const step = { argv: [...ecosystem.argv, ...extras], files, env: ecosystem.env };
    const layer = await install({ name: ecosystem.name, ...step }, context.sandbox);
    if ("fault" in layer) return layer;
    installed.push(layer);
    Object.assign(env, ecosystem.env);
  }
  // The project goes on top, since an install step may rewrite the manifests in its layer.
  const layers = [...installed, ...project.layers];
  return {
    type: "ready",
    layers,
    env,
    project,
    environment: Object.keys(own).length > 0 ? own : undefined,
  };
}

/** The step's layer, which is made only if the sandbox does not have it. */
export async function install(
  { name, ...step }: Toolkit,
  sandbox: Sandbox,
): Promise<Layer | ResultOf<"unavailable">> {
  const id = hashText(JSON.stringify(step));
  const result = await sandbox.run({ ...step, installs: id, limits: INSTALL_LIMITS });
  return result.exitCode === 0 ? { id } : installFailure(name, result);
}

/** The project is not installed, so its folders are put where Python looks. */
function pythonPath(paths: string[]): string {
  const hasSourceFolder =
    paths.some((path) => /^src\/.*\.py$/.test(path)) && !paths.includes("src/__init__.py");
  const folders = [...(hasSourceFolder ? ["/src"] : []), "", "/.jury/site-packages"];
  return folders.map((folder) => `/workspace${folder}`).join(":");
}

/** A command that this backend cannot run, whatever is installed. */
export function beyondSandbox({ stderr }: CommandResult): Fault {
  const remedy = "Run `jury doctor`, which says how to get a sandbox that can.";
  return { code: "no_toolchain", message: stderr, remedy };
}

function installFailure(name: string, result: CommandResult): ResultOf<"unavailable"> {
  if (result.ending === "missing" && result.stderr) {
    return { type: "unavailable", fault: beyondSandbox(result) };
  }
  if (result.ending === "missing" || result.exitCode === 127) {
    const message = `${name} is not installed.`;
    const remedy = `Install ${name}, put it on the PATH and start Code Jury again.`;
    return { type: "unavailable", fault: { code: "no_toolchain", message, remedy } };
  }
  // A registry's address may hold a password, and this message is shown and shared.
  const said = (result.stderr || result.stdout).replace(/\/\/[^\s/]+@/g, "//");
  const cause =
    result.ending === "exited"
      ? `The installer said: ${lastPart(said, 800)}`
      : `The installer passed its ${result.ending.replace("timeout", "time")} limit.`;
  return {
    type: "unavailable",
    fault: {
      code: "install_failed",
      message: `The ${name} packages could not be installed. ${cause}`,
      remedy:
        "Check the packages' names and versions, the network and your registry settings, then try again.",
    },
  };
}
