import { hasParser } from "../../core/source/language.ts";
import { FRESH_RUNS } from "../run/repeats.ts";
import type { Report } from "../../languages/report.ts";
import type { RunnableBody } from "../../languages/language.ts";

/** Both are far from UTC, and have summer time. */
export const OTHER_ZONES = ["America/Los_Angeles", "Pacific/Auckland"];
const USES_DATES =
  /\b(Date|DateTimeFormat|Temporal|datetime|localtime|mktime|strftime|dayjs|moment|luxon|date-fns)\b/;

const SEEDED_RUNS = 200;
const LEAST_RUNS = 10;
/** Every proposal will be put through the same runs. */
const RUNS_MS = 2000;

export function dependsOnZone(language: string, sources: string[]): boolean {
  return hasParser(language) && sources.some((source) => USES_DATES.test(source));
}

/** Nothing for a program, which has no `world`, or for a test that chose its own zone. */
export function inZone(body: RunnableBody, zone: string, language: string): RunnableBody | null {
  if (body.form === "program" || JSON.stringify(body).includes("world.zone(")) return null;
  const setting = `world.zone("${zone}")${language === "python" ? "" : ";"}`;
  if (body.form === "script") return { ...body, source: `${setting}\n${body.source}` };
  const source = body.source && `${setting}\n${body.source}`;
  return { ...body, setup: [setting, body.setup].filter(Boolean).join("\n"), source };
}

/** A cycle may break from one side only, so each module is loaded as if it were the first. */
export function firstImports(paths: string[]): RunnableBody[] {
  if (paths.length < 2) return [];
  const scripts = paths.filter((path) => /\.[cm]?[jt]s$/.test(path));
  return [...pythonImports(paths), ...scripts.map(scriptImport)];
}

/** Node cannot forget an ES module, so this takes a process. */
function scriptImport(path: string): RunnableBody {
  const source = [
    `const command = [process.execPath, [${JSON.stringify(path)}], { encoding: "utf8" }];`,
    'const { status, stderr } = require("node:child_process").spawnSync(...command);',
    'assert.ok(!status, stderr.split("    at ")[0]);',
  ].join("\n");
  return { form: "script", source };
}

function pythonImports(paths: string[]): RunnableBody[] {
  const modules = paths
    .filter((path) => /^[\w/]+\.py$/.test(path))
    .map((path) => path.replace(/(\/__init__)?\.py$/, "").replaceAll("/", "."));
  const forgetting = `import sys\nfor name in ${JSON.stringify(modules)}:\n    sys.modules.pop(name, None)`;
  return modules.map((name) => ({ form: "script", source: `${forgetting}\nimport ${name}` }));
}

/** How often to repeat a test. Another seed costs far less than another process. */
export function runsFor(body: RunnableBody, { drew, ms }: Report): number {
  const most = drew && body.form !== "program" ? SEEDED_RUNS : FRESH_RUNS;
  const affordable = 10 * Math.floor(RUNS_MS / ms / 10);
  return Math.max(LEAST_RUNS, Math.min(most, affordable));
}
