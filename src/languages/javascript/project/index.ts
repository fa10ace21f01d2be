import { type Ecosystem, HOOKS_FOLDER } from "../../ecosystem.ts";
import before from "./before-tests.sh?raw";
import { NPM_BUILD, npmDownload } from "./npm.ts";
import { dependenciesOf, readPackageJson } from "./package-json.ts";
import { detectCommand, RUNNER_COMMANDS } from "./test-command.ts";

const MANIFEST = /(^|\/)package\.json$/;
const PACKAGE_FIELDS = /dependencies|^(overrides|resolutions|workspaces|pnpm)$/i;
/** Node refuses to start unless reporters and destinations pair up, and the hooks bring their own. */
const REPORTER_OPTION = / --test-reporter(-destination)?[= ][^\s"\\]+/g;
const COVERAGE_FOLDER = "/tmp/v8-coverage";

/** Matches a test's full title, whichever way its runner joins the parts. */
function titlePattern(name: string): string {
  const titles = name
    .replace(/ #\d+$/, "")
    .split(" > ")
    .slice(1);
  const escaped = titles.map((title) => title.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  return `${escaped.join(" (?:> )?")}$`;
}

export const node: Ecosystem = {
  languages: ["javascript", "typescript"],
  command: /\b(node|npm|npx|vitest|jest|mocha)\b/,
  interpreter: /node/,
  packages: {
    manifests:
      /^((?!.*(node_modules|fixtures)\/)([^/]+\/){0,3}package\.json|package-lock\.json|npm-shrinkwrap\.json|yarn\.lock)$/,
    packagesAsked(path, text) {
      if (!MANIFEST.test(path)) return text;
      const fields = Object.entries(readPackageJson(text));
      return JSON.stringify(fields.filter(([name]) => PACKAGE_FIELDS.test(name)));
    },
    installer(files, named, command) {
      const manifest = readPackageJson(files["package.json"]);
      const words = `${command} ${command ? manifest.scripts.test : ""}`.split(/\s+/);
      const listed = dependenciesOf(manifest);
      const runners = Object.keys(RUNNER_COMMANDS).filter(
        (name) => words.includes(name) && !listed.includes(name),
      );
      const packages = [...runners, ...named];
      if (packages.length + listed.length === 0 && !("workspaces" in manifest)) return null;
      const env = { npm_config_update_notifier: "false" };
      return { name: "npm", download: npmDownload("", ...packages), build: NPM_BUILD, files, env };
    },
    own: "nodeModules",
    ownTrials: { nodeModules: "[ -d /node_modules ]", node: '"$1" -v' },
    lookup: (_, own) => ({
      programs: ["/workspace/node_modules/.bin"],
      env: { ...(own.node && { JURY_NODE: own.node }) },
    }),
  },
  tests: {
    testPath: /\.[cm]?[jt]sx?$/,
    detectCommand,
    hooks: {
      files: import.meta.glob<string>("./hooks/*.cjs", {
        query: "?raw",
        import: "default",
        eager: true,
      }),
      before,
      after: `[ ! -d ${COVERAGE_FOLDER} ] || NODE_OPTIONS= NODE_V8_COVERAGE= node ${HOOKS_FOLDER}/script-coverage.cjs`,
    },
    wrap: (run, readText) => async (given) => {
      const manifest = (await readText("package.json")) ?? "";
      const plain = manifest.replace(REPORTER_OPTION, "");
      const files = plain === manifest ? given.files : { ...given.files, "package.json": plain };
      return run({ ...given, command: given.command.replace(REPORTER_OPTION, ""), files });
    },
    async spellOut(command, readText) {
      const { scripts } = readPackageJson(await readText("package.json"));
      return command.replace(/\bnpm (run )?test$/, () => scripts.test ?? "");
    },
    only(command, names) {
      const pattern = names.map(titlePattern).join("|");
      const NODE_OPTIONS = `--test-name-pattern=${JSON.stringify(pattern)}`;
      return { command, env: { JURY_CHOSEN_PATTERN: pattern, NODE_OPTIONS } };
    },
    traced: (command) => ({ command, env: { NODE_V8_COVERAGE: COVERAGE_FOLDER } }),
    settingsIn(path, text) {
      if (!MANIFEST.test(path)) return undefined;
      const { scripts, jest, mocha, vitest } = readPackageJson(text);
      const reachable = Object.entries(scripts).filter(
        ([name]) => /test|unit/.test(name) || scripts.test?.includes(name),
      );
      return JSON.stringify([reachable, jest, mocha, vitest]);
    },
  },
};
