import { type Ecosystem, HOOKS_FOLDER } from "../../ecosystem.ts";
import before from "./before-tests.sh?raw";
import { MANAGER_FOLDER, nodeInstaller } from "./installer.ts";
import { MANIFESTS, readPackageJson } from "./package-json.ts";
import { prepare } from "./prepare.ts";
import { readTapReport } from "./tap-report.ts";
import { detectCommand } from "./test-command.ts";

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
  command: /\b(node|npm|npx|pnpm|yarn|vitest|jest|mocha)\b/,
  interpreter: /node/,
  packages: {
    manifests: MANIFESTS,
    packagesAsked(path, text) {
      if (!MANIFEST.test(path)) return text;
      const fields = Object.entries(readPackageJson(text));
      return JSON.stringify(fields.filter(([name]) => PACKAGE_FIELDS.test(name)));
    },
    installer: nodeInstaller,
    own: "nodeModules",
    ownTrials: { nodeModules: "[ -d ../node_modules ]", node: '"$1" -v' },
    lookup: (_, own) => ({
      programs: ["/workspace/node_modules/.bin", `/workspace/${MANAGER_FOLDER}/node_modules/.bin`],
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
      after: `[ ! -d ${COVERAGE_FOLDER} ] || NODE_OPTIONS= NODE_V8_COVERAGE= /opt/jury/bin/node ${HOOKS_FOLDER}/script-coverage.cjs`,
    },
    prepare: (project, own) => prepare(project, own.nodeModules !== undefined),
    wrap: (run, readText) => async (given) => {
      const manifest = (await readText("package.json")) ?? "";
      const plain = manifest.replace(REPORTER_OPTION, "");
      const files = plain === manifest ? given.files : { ...given.files, "package.json": plain };
      const command = given.command.replace(REPORTER_OPTION, "");
      const { result, entries } = await run({ ...given, command, files });
      return { result, entries: entries ?? readTapReport(result.stdout) };
    },
    async spellOut(command, readText) {
      const { scripts } = readPackageJson(await readText("package.json"));
      return command.replace(/\b(p?npm|yarn) (run )?test$/, () => scripts.test ?? "");
    },
    only(command, names) {
      const pattern = names.map(titlePattern).join("|");
      return { command, env: { JURY_CHOSEN_PATTERN: pattern } };
    },
    within: (command) => command,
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
