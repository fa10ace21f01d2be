import type { Files } from "../../../core/record/files.ts";
import type { Ecosystem } from "../../ecosystem.ts";
import { filesIn } from "../../language.ts";
import before from "./before-tests.sh?raw";
import { detectCommand } from "./test-command.ts";

const INSTALL_FOLDER = ".jury/install";
const INSTALL_SCRIPTS = filesIn(
  INSTALL_FOLDER,
  import.meta.glob<string>("./install/*.py", { query: "?raw", import: "default", eager: true }),
);
/** Settings of tools that install nothing. */
const OTHER_TOOL = /^\[+tool[.:](?!poetry|uv|pdm|hatch|setuptools|flit)/;
const BUILD_FILE = /^(pyproject\.toml|setup\.(cfg|py))$/;
/** A build makes files that the project imports, and that git ignores. */
const GENERATES_FILES =
  /ext[-_]modules|cythonize|cffi_modules|mesonpy|scikit.build|build\.hooks|version[-_]file|write[-_]to/;
/** An install gives it commands or plugins, or says where its packages lie. */
const NEEDS_INSTALL =
  /\.(gui-)?scripts\]|entry[-_]points|poetry\.plugins|package[-_]dir\b(?![^\n]*src)|(where|from) ?=(?![^\n]*src)/;

function sectionsOf(text: string): string[] {
  return text.split(/^(?=\[)/m);
}

function buildSettings(manifests: Files): string {
  return Object.entries(manifests)
    .flatMap(([path, text]) => (BUILD_FILE.test(path) ? text : []))
    .join("\n");
}

/** Snippets run with the project not installed, so its folders are put where Python looks. */
function pythonPath(paths: string[]): string {
  const hasSourceFolder =
    paths.some((path) => /^src\/.*\.py$/.test(path)) && !paths.includes("src/__init__.py");
  const folders = [...(hasSourceFolder ? ["/src"] : []), "", "/.jury/site-packages"];
  return folders.map((folder) => `/workspace${folder}`).join(":");
}

export const python: Ecosystem = {
  languages: ["python"],
  command: /\b(python3?|pytest|py\.test)\b/,
  interpreter: /python3?/,
  packages: {
    manifests:
      /^((?!.*(tests?|examples?|docs)\/)([^/]+\/){0,2}pyproject\.toml|setup\.(cfg|py)|tox\.ini|(uv|poetry)\.lock|(tests?\/)?[\w.-]*(requirements|constraints)[\w.-]*\.txt|requirements\/[\w.-]+\.txt)$/,
    packagesAsked(path, text) {
      if (path === "tox.ini") return /^deps\s*=.*(\n[ \t].*)*/m.exec(text)?.[0] ?? "";
      const sections = sectionsOf(text).filter((section) => !OTHER_TOOL.test(section));
      const idle = path.includes("lock") ? /^\s*(#|$)/ : /^\s*(#|$)|^(version|description) ?=/;
      const lines = sections.join("").split("\n");
      return lines.filter((line) => !idle.test(line)).join("\n");
    },
    installer({ manifests, named, command, own }) {
      const generates = GENERATES_FILES.test(buildSettings(manifests));
      if (own.virtualenv && !generates) return null;
      const measuresCoverage = [command, ...Object.values(manifests)].join().includes("--cov");
      const pytest = measuresCoverage ? ["pytest", "pytest-cov"] : ["pytest"];
      const packages = [...(/\bpy\.?test\b/.test(command) ? pytest : []), ...named];
      if (packages.length + Object.keys(manifests).length === 0) return null;
      return {
        name: "Python",
        download: [
          "python3",
          "-BEs",
          `${INSTALL_FOLDER}/download.py`,
          ...(own.virtualenv ? ["--only-builder"] : packages),
        ],
        build: ["python3", "-BEs", `${INSTALL_FOLDER}/build.py`],
        files: { ...manifests, ...INSTALL_SCRIPTS },
      };
    },
    own: "virtualenv",
    ownTrials: { virtualenv: '"$1/bin/python" -V' },
    lookup: (paths, { virtualenv }) => ({
      programs: [...(virtualenv ? [`${virtualenv}/bin`] : []), "/workspace/.jury/venv/bin"],
      env: { PYTHONPATH: pythonPath(paths), ...(virtualenv && { JURY_VIRTUALENV: virtualenv }) },
    }),
  },
  tests: {
    testPath: /\.py$/,
    detectCommand,
    hooks: {
      files: import.meta.glob<string>("./hooks/*.py", {
        query: "?raw",
        import: "default",
        eager: true,
      }),
      before,
    },
    async prepare(project) {
      const paths = (await project.paths()).filter((path) => BUILD_FILE.test(path));
      const settings = buildSettings(await project.read(paths));
      const isNeeded = GENERATES_FILES.test(settings) || NEEDS_INSTALL.test(settings);
      return paths.length > 0 ? [`JURY_NEEDS_BUILD=${isNeeded ? "1" : ""} install_project`] : [];
    },
    only: (command, names) => ({ command, env: { JURY_CHOSEN_TESTS: JSON.stringify(names) } }),
    within: (command) => command,
    traced: (command) => ({ command, env: { JURY_TRACES: "1" } }),
    settingsIn(path, text) {
      if (!/(^|\/)(pyproject\.toml|setup\.cfg)$/.test(path)) return undefined;
      const sections = sectionsOf(text).filter((section) => /^\[[^\]]*pytest/.test(section));
      return sections.map((section) => section.trim()).join("\n");
    },
    // unittest names a test by its module.
    mayHold: (path, name) => `.${name}.`.includes(`.${path.replace(/^.*\/|\.py$/g, "")}.`),
    functionOf: (name) => name.replace(/\[.*/s, "").replaceAll("::", "."),
    noTestsStatus: 5,
  },
};
