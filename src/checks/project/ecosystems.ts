import type { Workspace } from "../../core/record/check.ts";
import type { Environment } from "../../core/record/environment.ts";
import type { Files } from "../../core/record/files.ts";
import installGo from "../../languages/go/install.sh?raw";
import { NPM_BUILD, npmDownload } from "../../languages/javascript/project/npm.ts";
import type { Installer } from "./install-step.ts";
import {
  dependenciesOf,
  readPackageJson,
} from "../../languages/javascript/project/package-json.ts";
import { SCRIPT_RUNNERS } from "./test-command.ts";

/** How one language's packages are installed and found. */
export interface Ecosystem {
  name: string;
  languages: string[];
  /** Matches a test command that needs it, whatever the case's language. */
  command: RegExp;
  manifests: RegExp;
  /** The part of a project's own environment that makes an install needless. */
  own?: keyof Environment;
  /** Installs what the manifests ask for, and the named packages. */
  installer(manifests: Files, packages: string[]): Omit<Installer, "name" | "env">;
  /** Test runners that the command needs and the manifests may not list. */
  runners(command: string, manifests: Files): string[];
  hasDependencies(manifests: Files): boolean;
  /** For the install step and every later run. */
  env: Record<string, string>;
}

const PYTHON_FOLDER = ".jury/install";
const PYTHON_SCRIPTS = Object.fromEntries(
  Object.entries(
    import.meta.glob<string>("../../languages/python/project/install/*.py", {
      query: "?raw",
      import: "default",
      eager: true,
    }),
  ).map(([path, text]) => [
    path.replace("../../languages/python/project/install", PYTHON_FOLDER),
    text,
  ]),
);

const python: Ecosystem = {
  name: "Python",
  languages: ["python"],
  own: "virtualenv",
  command: /\b(python3?|pytest|py\.test)\b/,
  manifests:
    /^(pyproject\.toml|setup\.(cfg|py)|(uv|poetry)\.lock|(tests?\/)?[\w.-]*(requirements|constraints)[\w.-]*\.txt|requirements\/[\w.-]+\.txt)$/,
  installer: (manifests, packages) => ({
    download: ["python3", "-BEs", `${PYTHON_FOLDER}/download.py`, ...packages],
    build: ["python3", "-BEs", `${PYTHON_FOLDER}/build.py`],
    files: { ...manifests, ...PYTHON_SCRIPTS },
  }),
  runners(command, manifests) {
    if (!/\bpy\.?test\b/.test(command)) return [];
    const measuresCoverage = [command, ...Object.values(manifests)].join().includes("--cov");
    return measuresCoverage ? ["pytest", "pytest-cov"] : ["pytest"];
  },
  hasDependencies: (manifests) => Object.keys(manifests).length > 0,
  env: {},
};

const node: Ecosystem = {
  name: "npm",
  languages: ["javascript", "typescript"],
  own: "nodeModules",
  command: /\b(node|npm|npx|vitest|jest|mocha)\b/,
  manifests:
    /^((?!.*(node_modules|fixtures)\/)([^/]+\/){0,3}package\.json|package-lock\.json|npm-shrinkwrap\.json|yarn\.lock)$/,
  installer: (files, packages) => ({
    download: npmDownload("", ...packages),
    build: NPM_BUILD,
    files,
  }),
  runners(command, manifests) {
    const manifest = readPackageJson(manifests["package.json"]);
    const words = `${command} ${command ? manifest.scripts.test : ""}`.split(/\s+/);
    const listed = dependenciesOf(manifest);
    return SCRIPT_RUNNERS.filter((name) => words.includes(name) && !listed.includes(name));
  },
  hasDependencies(manifests) {
    const manifest = readPackageJson(manifests["package.json"]);
    return dependenciesOf(manifest).length > 0 || "workspaces" in manifest;
  },
  env: { npm_config_update_notifier: "false" },
};

const go: Ecosystem = {
  name: "Go",
  languages: ["go"],
  command: /\bgo test\b/,
  manifests:
    /^((?!(.*\/)?(testdata|vendor)\/)(.*\/)?go\.(mod|sum|work|work\.sum)|vendor\/modules\.txt)$/,
  installer: (files) => ({ download: ["sh", "-c", installGo], files }),
  runners: () => [],
  hasDependencies: (manifests) => "go.mod" in manifests,
  env: {
    GOMODCACHE: "/workspace/.jury/go/modules",
    GOCACHE: "/workspace/.jury/go/cache",
    GOFLAGS: "-modcacherw -buildvcs=false",
    GOTOOLCHAIN: "local",
  },
};

export const ECOSYSTEMS = [python, node, go];

export function ecosystemsOf({ language, testCommand = "" }: Workspace): Ecosystem[] {
  return ECOSYSTEMS.filter(
    (ecosystem) => ecosystem.languages.includes(language) || ecosystem.command.test(testCommand),
  );
}
