import type { Files } from "../../../core/record/files.ts";
import { type ReadText, sampleOf } from "../../ecosystem.ts";
import { dependenciesOf, MANIFESTS, type PackageJson, readPackageJson } from "./package-json.ts";
import { scriptRunnerOf } from "./package-manager.ts";

const MANIFESTS_READ = 12;
const LINT_STEP =
  /^((p?npm|yarn)( run)? (-s )?(lint|format|fmt)\S*|(eslint|prettier|standard|xo|biome|oxlint)\b.*)$/;

export const RUNNER_COMMANDS: Record<string, string> = {
  vitest: "npx vitest run",
  jest: "npx jest",
  mocha: "npx mocha",
};

function byDepth(one: string, other: string): number {
  return one.split("/").length - other.split("/").length;
}

function hasTestScript({ scripts }: PackageJson): boolean {
  return Boolean(scripts.test) && !scripts.test?.includes("no test specified");
}

function scriptCommand(manifest: PackageJson, manifests: Files): string | undefined {
  const runner = scriptRunnerOf(manifests);
  if (!hasTestScript(manifest)) {
    if (!Object.values(manifests).map(readPackageJson).some(hasTestScript)) return undefined;
    if ("pnpm-workspace.yaml" in manifests) return "pnpm -r --no-bail test";
    return "workspaces" in manifest ? "npm test --workspaces --if-present" : undefined;
  }
  // `test` often runs a linter or a type checker as well, which is no evidence about behaviour.
  const { test = "", pretest } = manifest.scripts;
  const unit = ["test:unit", "unit"].find((name) => test.includes(`run ${name}`));
  if (unit && unit in manifest.scripts) return `${runner} run ${unit}`;
  const steps = test.split(" && ");
  const rest = steps.filter((step) => !LINT_STEP.test(step));
  const isWhole = pretest || rest.length === 0 || rest.length === steps.length;
  return isWhole ? `${runner} test` : rest.join(" && ");
}

export async function detectCommand(
  tests: string[],
  paths: string[],
  readText: ReadText,
): Promise<string | null> {
  const manifests: Files = {};
  for (const path of paths
    .filter((each) => MANIFESTS.test(each))
    .toSorted(byDepth)
    .slice(0, MANIFESTS_READ)) {
    manifests[path] = (await readText(path)) ?? "";
  }
  const manifest = readPackageJson(manifests["package.json"]);
  const byScript = scriptCommand(manifest, manifests);
  if (byScript) return byScript;
  if (tests.length === 0) return null;

  const sources = (await sampleOf(tests, readText)).join("\n");
  if (sources.includes("node:test")) return "node --test";
  const runner = Object.keys(RUNNER_COMMANDS).find(
    (name) =>
      dependenciesOf(manifest).includes(name) || new RegExp(`["']@?${name}["'/]`).test(sources),
  );
  if (runner) return RUNNER_COMMANDS[runner] ?? null;
  if (/\bexpect\(/.test(sources) && !sources.includes("chai")) return "npx vitest run --globals";
  return /^\s*(describe|it)\(/m.test(sources) ? "npx mocha" : "node --test";
}
