import type { Files } from "../../../core/record/files.ts";
import type { InstallRequest } from "../../ecosystem.ts";
import type { Installer } from "../../language.ts";
import { pinnedMajors } from "./node-version.ts";
import { managerDownload, NPM_BUILD, npmDownload } from "./npm.ts";
import { dependenciesOf, readPackageJson } from "./package-json.ts";
import { otherManagerOf, scriptRunnerOf } from "./package-manager.ts";
import { RUNNER_COMMANDS } from "./test-command.ts";

export const MANAGER_FOLDER = ".jury/manager";
/** Other settings can name a program to run, or an address to send a token to. */
const PLAIN_SETTING =
  /^(packages|catalogs?|overrides|patchedDependencies|packageExtensions|peerDependencyRules|ignoredOptionalDependencies|shamefullyHoist|(publicH|h)oistPattern|autoInstallPeers|(link|inject)WorkspacePackages|nmHoistingLimits|compressionLevel):/;
/** Neither may fetch another release of itself, or install again, when it runs a script. */
const MANAGER_ENV = {
  pnpm: {
    npm_config_manage_package_manager_versions: "false",
    npm_config_package_manager_strict: "false",
    npm_config_verify_deps_before_run: "false",
    pnpm_config_pm_on_fail: "ignore",
    pnpm_config_verify_deps_before_run: "false",
  },
  yarn: {},
  berry: { YARN_NODE_LINKER: "node-modules", YARN_ENABLE_TELEMETRY: "0", YARN_IGNORE_PATH: "1" },
};

/** A file as pnpm or Yarn may read it while they have the network. */
function inert(path: string, text: string): string {
  if (/^(pnpm-workspace\.yaml|\.yarnrc\.yml)$/.test(path)) {
    const settings = text.split(/^(?=[^\s#-]|-\S)/m);
    return settings.filter((each) => PLAIN_SETTING.test(each) && !each.includes("${")).join("");
  }
  if (!path.endsWith("package.json")) return text;
  const steering = /^(packageManager|devEngines|configDependencies|executionEnv|scripts)$/;
  try {
    const manifest: unknown = JSON.parse(text);
    return JSON.stringify(manifest, function (key, value: unknown) {
      return steering.test(key) && (this === manifest || typeof value === "object")
        ? undefined
        : value;
    });
  } catch {
    return "{}";
  }
}

export function nodeInstaller({
  manifests,
  named,
  command,
  own,
}: InstallRequest): Installer | null {
  const manager = otherManagerOf(manifests);
  const env = {
    npm_config_update_notifier: "false",
    ...(manager && MANAGER_ENV[manager.kind]),
  };
  if (own.nodeModules) {
    if (!manager || !`${command} ${scriptRunnerOf(manifests)}`.includes(manager.program))
      return null;
    return { name: manager.program, download: npmDownload(MANAGER_FOLDER, manager.source), env };
  }

  const manifest = readPackageJson(manifests["package.json"]);
  const listed = dependenciesOf(manifest);
  const hasMembers = "workspaces" in manifest || "pnpm-workspace.yaml" in manifests;
  const build = [...NPM_BUILD, ...pinnedMajors(manifests).map(String)];
  if (manager) {
    const files: Files = {};
    for (const [path, text] of Object.entries(manifests)) files[path] = inert(path, text);
    const download = managerDownload(manager.kind, npmDownload(MANAGER_FOLDER, manager.source));
    return { name: manager.program, download, build, files, env };
  }

  const words = `${command} ${command ? manifest.scripts.test : ""}`.split(/\s+/);
  const runners = Object.keys(RUNNER_COMMANDS).filter(
    (name) => words.includes(name) && !listed.includes(name) && !hasMembers,
  );
  const packages = [...runners, ...named];
  if (packages.length + listed.length === 0 && !hasMembers) return null;
  return { name: "npm", download: npmDownload("", ...packages), build, files: manifests, env };
}
