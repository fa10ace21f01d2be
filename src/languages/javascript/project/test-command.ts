import { type ReadText, sampleOf } from "../../ecosystem.ts";
import { dependenciesOf, readPackageJson } from "./package-json.ts";

export const RUNNER_COMMANDS: Record<string, string> = {
  vitest: "npx vitest run",
  jest: "npx jest",
  mocha: "npx mocha",
};

export async function detectCommand(
  tests: string[],
  paths: string[],
  readText: ReadText,
): Promise<string | null> {
  const text = paths.includes("package.json") ? await readText("package.json") : undefined;
  const manifest = readPackageJson(text);
  const script = manifest.scripts.test;
  if (script && !script.includes("no test specified")) {
    // `test` often runs a linter or a type checker as well, which is no evidence about behaviour.
    const unit = ["test:unit", "unit"].find((name) => script.includes(`run ${name}`));
    return unit && unit in manifest.scripts ? `npm run ${unit}` : "npm test";
  }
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
