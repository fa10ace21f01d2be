import { posix } from "node:path";
import type { Files } from "../../../core/record/files.ts";
import { isTestFile } from "../../../core/source/test-paths.ts";
import { type ProjectFiles, quoted } from "../../ecosystem.ts";
import { inBuildOrder, type LocalPackage, localPackages } from "./local-packages.ts";
import { pinnedMajors } from "./node-version.ts";
import { MANIFESTS } from "./package-json.ts";
import { scriptRunnerOf } from "./package-manager.ts";

const TESTS_READ = 100;
const SCRIPT = /\.[cm]?[jt]sx?$/;
const BUILD_SCRIPTS = ["build", "compile", "prepare", "prepack"];
const BUILDS_ITSELF = /\b(build|compile)\b(?![/.])|\btsc\b(?![^&]*--noEmit)/;
const GIT_HOOKS = /husky|git-hooks|lefthook/;
/** A build that is committed there would be as stale as the last commit left it. */
const OUTPUT_FOLDERS = ["dist", "build"];

/** Shell lines that choose the project's Node, link its packages and build what its tests import. */
export async function prepare(project: ProjectFiles, hasOwnPackages: boolean): Promise<string[]> {
  const paths = await project.paths();
  const testPaths = paths.filter((path) => isTestFile(path) && SCRIPT.test(path));
  const manifestPaths = paths.filter((path) => MANIFESTS.test(path));
  const files = await project.read([...manifestPaths, ...testPaths.slice(0, TESTS_READ)]);
  const manifests = Object.fromEntries(manifestPaths.map((path) => [path, files[path] ?? ""]));
  const packages = localPackages(manifests);

  const majors = pinnedMajors(manifests);
  const links = packages.flatMap(({ folder, needs }) =>
    needs.flatMap(({ name, local, isExplicit }) =>
      isExplicit ? [`${folder}/node_modules/${name}`, local.folder] : [],
    ),
  );
  const root = packages.find(({ folder }) => folder === ".");
  const afterInstall = root?.manifest.scripts.postinstall;
  const steps = [
    ...(afterInstall && !hasOwnPackages && !GIT_HOOKS.test(afterInstall)
      ? [{ folder: ".", script: "postinstall" }]
      : []),
    ...buildsOf(packages, new Set(paths), files),
  ];
  const runner = scriptRunnerOf(manifests);
  return [
    majors.length > 0 && `choose_node ${majors.join(" ")}`,
    (hasOwnPackages || links.length > 0) && `link_packages ${links.map(quoted).join(" ")}`,
    ...steps.map(({ folder, script }) => {
      const name = `\`${runner} run ${script}\`${folder === "." ? "" : ` in ${folder}`}`;
      return `build ${quoted(name)} ${quoted(folder)} ${runner} run ${script}`;
    }),
  ].filter((line) => line !== false);
}

function buildsOf(
  packages: LocalPackage[],
  paths: Set<string>,
  files: Files,
): { folder: string; script: string }[] {
  const root = packages.find(({ folder }) => folder === ".");
  if (root && buildsItself(root)) return [];
  const imported = new Set(packages.flatMap(({ needs }) => needs.map(({ local }) => local)));
  const due = inBuildOrder(packages).filter((each) => {
    const outputs = outputsOf(each, paths);
    if (imported.has(each) && outputs.length > 0) return true;
    return !buildsItself(each) && isOutputTested(each, outputs, files);
  });
  const builders =
    root && due.some((each) => !buildScriptOf(each)) && buildScriptOf(root) ? [root] : due;
  return builders.flatMap((each) => {
    const script = buildScriptOf(each);
    return script ? [{ folder: each.folder, script }] : [];
  });
}

function buildsItself({ manifest: { scripts } }: LocalPackage): boolean {
  return BUILDS_ITSELF.test(`${scripts.pretest} && ${scripts.test}`);
}

function buildScriptOf({ manifest: { scripts } }: LocalPackage): string | undefined {
  return BUILD_SCRIPTS.find((name) => name in scripts && !GIT_HOOKS.test(scripts[name] ?? ""));
}

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value ? Object.values(value).flatMap(textsIn) : [];
}

function topOf(path: string): string {
  return posix.join(path).replace(/[/.].*/, "");
}

/** The folders and files at a package's top, without extensions, in which a build makes its entry points. */
function outputsOf({ folder, manifest }: LocalPackage, paths: Set<string>): string[] {
  const isPresent = (entry: string): boolean =>
    ["", ".js", "/index.js"].some((ending) => paths.has(posix.join(folder, entry + ending)));
  return textsIn([manifest.main, manifest.exports, manifest.bin])
    .filter((entry) => !/\.d\.[cm]?ts$/.test(entry))
    .filter(
      (entry) =>
        OUTPUT_FOLDERS.includes(topOf(entry)) || !(entry.includes("*") || isPresent(entry)),
    )
    .map(topOf);
}

function isOutputTested(
  { folder, manifest }: LocalPackage,
  outputs: string[],
  files: Files,
): boolean {
  const built = [...outputs, ...OUTPUT_FOLDERS];
  if (built.some((top) => manifest.scripts.test?.includes(` ${top}/`))) return true;
  const tests = Object.entries(files).filter(([path]) => SCRIPT.test(path));
  return tests.some(([path, text]) =>
    [
      ...text.matchAll(
        /(?:from|import|require|join|resolve|URL)\b[^'"\n]{0,20}['"]([^'"\n]+)['"]/g,
      ),
    ].some(([, named = ""]) => {
      if (!named.startsWith("."))
        return outputs.length > 0 && `${named}/`.startsWith(`${manifest.name}/`);
      const [top, target] = [posix.join("/", folder, "/"), posix.join("/", path, "..", named, "/")];
      if (!target.startsWith(top)) return false;
      const inner = target.slice(top.length);
      return inner === "" ? outputs.length > 0 : built.includes(topOf(inner));
    }),
  );
}
