import { FRESH_RUNS } from "../run/repeats.ts";
import type { Report } from "../../languages/report.ts";
import type { RunnableBody } from "../../languages/language.ts";
import type { Idioms } from "../../languages/idioms.ts";

/** Both are far from UTC, and have summer time. */
export const OTHER_ZONES = ["America/Los_Angeles", "Pacific/Auckland"];
const USES_DATES =
  /\b(Date|DateTimeFormat|Temporal|datetime|localtime|mktime|strftime|dayjs|moment|luxon|date-fns)\b/;

const SEEDED_RUNS = 200;
const LEAST_RUNS = 10;
/** Every proposal will be put through the same runs. */
const RUNS_MS = 2000;

export function dependsOnZone(sources: string[]): boolean {
  return sources.some((source) => USES_DATES.test(source));
}

/** Nothing for a program, which has no `world`, or for a test that chose its own zone. */
export function inZone(body: RunnableBody, zone: string, { end }: Idioms): RunnableBody | null {
  if (body.form === "program" || JSON.stringify(body).includes("world.zone(")) return null;
  const setting = `world.zone("${zone}")${end}`;
  if (body.form === "script") return { ...body, source: `${setting}\n${body.source}` };
  const source = body.source && `${setting}\n${body.source}`;
  return { ...body, setup: [setting, body.setup].filter(Boolean).join("\n"), source };
}

/** A cycle may break from one side only, so each module is loaded as if it were the first. */
export function firstImports(paths: string[], idioms: Idioms | undefined): RunnableBody[] {
  const sources = paths.length > 1 ? idioms?.firstImports(paths) : [];
  return sources?.map((source) => ({ form: "script", source })) ?? [];
}

/** How often to repeat a test. Another seed costs far less than another process. */
export function runsFor(body: RunnableBody, { drew, ms }: Report): number {
  const most = drew && body.form !== "program" ? SEEDED_RUNS : FRESH_RUNS;
  const affordable = 10 * Math.floor(RUNS_MS / ms / 10);
  return Math.max(LEAST_RUNS, Math.min(most, affordable));
}
