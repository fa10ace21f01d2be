import { type Ecosystem, HOOKS_FOLDER } from "../../ecosystem.ts";
import { filesIn } from "../../language.ts";
import { detectCommand } from "./test-command.ts";

const INSTALL_FOLDER = ".jury/install";
const INSTALL_SCRIPTS = filesIn(
  INSTALL_FOLDER,
  import.meta.glob<string>("./install/*.py", { query: "?raw", import: "default", eager: true }),
);
/** Settings of tools that install nothing. */
const OTHER_TOOL = /^\[+tool[.:](?!poetry|uv|pdm|hatch|setuptools|flit)/;

function sectionsOf(text: string): string[] {
  return text.split(/^(?=\[)/m);
}

/** The project is not installed, so its folders are put where Python looks. */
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
      /^(pyproject\.toml|setup\.(cfg|py)|(uv|poetry)\.lock|(tests?\/)?[\w.-]*(requirements|constraints)[\w.-]*\.txt|requirements\/[\w.-]+\.txt)$/,
    packagesAsked(path, text) {
      const sections = sectionsOf(text).filter((section) => !OTHER_TOOL.test(section));
      const idle = path.includes("lock") ? /^\s*(#|$)/ : /^\s*(#|$)|^(version|description) ?=/;
      const lines = sections.join("").split("\n");
      return lines.filter((line) => !idle.test(line)).join("\n");
    },
    installer(manifests, named, command) {
      const measuresCoverage = [command, ...Object.values(manifests)].join().includes("--cov");
      const pytest = measuresCoverage ? ["pytest", "pytest-cov"] : ["pytest"];
      const packages = [...(/\bpy\.?test\b/.test(command) ? pytest : []), ...named];
      if (packages.length + Object.keys(manifests).length === 0) return null;
      return {
        name: "Python",
        download: ["python3", "-BEs", `${INSTALL_FOLDER}/download.py`, ...packages],
        build: ["python3", "-BEs", `${INSTALL_FOLDER}/build.py`],
        files: { ...manifests, ...INSTALL_SCRIPTS },
      };
    },
    own: "virtualenv",
    ownTrials: { virtualenv: '"$1/bin/python" -V' },
    lookup: (paths, { virtualenv }) => ({
      programs: [...(virtualenv ? [`${virtualenv}/bin`] : []), "/workspace/.jury/venv/bin"],
      env: { PYTHONPATH: pythonPath(paths) },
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
      before: `export PYTHONPATH="${HOOKS_FOLDER}:$PYTHONPATH" PYTEST_PLUGINS=jury_pytest_plugin`,
    },
    only: (command, names) => ({ command, env: { JURY_CHOSEN_TESTS: JSON.stringify(names) } }),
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
