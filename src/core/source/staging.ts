import type { TestFileOptions } from "../../languages/analysis.ts";

/** The parts of a test's `world`. Each is one file a language, which adds its methods to the base. */
const WORLD_PARTS = ["place", "chance", "files", "clock", "network"] as const;
export type WorldPart = (typeof WORLD_PARTS)[number];

export function worldParts(realTime = false): WorldPart[] {
  return WORLD_PARTS.filter((part) => part !== "clock" || !realTime);
}

export const SETS_TIME = /\bworld\.(?:clock|advance)\b/;
const METHODS: Record<WorldPart, RegExp> = {
  place: /\bworld\.(?:zone|locale)\b/,
  chance: /\bworld\.seed\b/,
  files: /\bworld\.file\b/,
  clock: SETS_TIME,
  network: /\bworld\.(?:reply|requests)\b/,
};

/** What an exported test file carries so that its tests run as they did in the sandbox. */
export interface Staging {
  parts: WorldPart[];
  /** Statements that put each test in the user's zone and locale, where the code depends on them. */
  settings: string[];
}

/** Null for tests that need neither a world nor a harness. */
export function stagingOf(
  tests: string,
  options: TestFileOptions,
  usesLocale = false,
): Staging | null {
  const { source = "", harness = "", place: { zone, locale } = {} } = options;
  const settings = [
    zone && /\b(?:Date|datetime|localtime|mktime)\b/.test(source) && `world.zone("${zone}")`,
    locale && usesLocale && `world.locale("${locale}")`,
  ].filter((setting) => typeof setting === "string");
  const used = [tests, harness, ...settings].join("\n");
  const waits = /\b(?:sleep|setTimeout|setInterval)\b/.test(source) && METHODS.network.test(used);
  const parts = WORLD_PARTS.filter(
    (part) => METHODS[part].test(used) || (part === "clock" && waits),
  );
  return parts.length > 0 || harness ? { parts, settings } : null;
}
