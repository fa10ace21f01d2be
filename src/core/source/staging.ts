import { outline } from "./definitions.ts";
import { indent } from "./lines.ts";
import { textOf } from "./statement.ts";
import type { TestFileOptions } from "./test-file.ts";
import { pythonWorld, scriptWorld, WORLD_PARTS, type WorldPart } from "./world/world-source.ts";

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
export function stagingOf(tests: string, options: TestFileOptions): Staging | null {
  const { language, source = "", harness = "", place: { zone, locale } = {} } = options;
  const settings = [
    zone && /\b(?:Date|datetime|localtime|mktime)\b/.test(source) && `world.zone("${zone}")`,
    locale &&
      language !== "python" &&
      /toLocale|localeCompare|Intl\./.test(source) &&
      `world.locale("${locale}")`,
  ].filter((setting) => typeof setting === "string");
  const used = [tests, harness, ...settings].join("\n");
  const waits = /\b(?:sleep|setTimeout|setInterval)\b/.test(source) && METHODS.network.test(used);
  const parts = WORLD_PARTS.filter(
    (part) => METHODS[part].test(used) || (part === "clock" && waits),
  );
  return parts.length > 0 || harness ? { parts, settings } : null;
}

/** Defines `stage()`, which gives a fresh world and the main file loaded inside it. */
export function pythonStage(
  { parts, settings }: Staging,
  module: string,
  { mainFile, harness }: TestFileOptions,
): string {
  const isQuotable = harness && !harness.includes("'''");
  const quoted = isQuotable ? `r'''\n${harness}\n'''` : JSON.stringify(harness);
  const steps = [
    "world.run = run",
    "for add in PARTS:\n    add(world)",
    ...settings,
    `spec = importlib.util.spec_from_file_location(${JSON.stringify(module)}, ${JSON.stringify(mainFile)})`,
    "code = importlib.util.module_from_spec(spec)",
    "sys.modules.setdefault(spec.name, code)",
    ...(harness ? ["code.world = world", "exec(HARNESS, vars(code))"] : []),
    "spec.loader.exec_module(code)",
    "yield world, code",
  ];
  return [
    `import importlib.util\n${pythonWorld(parts).trimEnd()}`,
    ...(harness ? [`HARNESS = ${quoted}`] : []),
    `@contextlib.contextmanager\ndef stage(run=0):\n    with World() as world:\n${indent(steps.join("\n"), "        ")}`,
  ].join("\n\n\n");
}

/** Defines `stage()`, which resets the world, runs the harness and gives the names that `loading` binds. */
export function scriptStage(
  { parts, settings }: Staging,
  harness: string,
  loading: string[],
  names: string[],
): string {
  const steps = [
    "world.run = run;\nworld.reset();",
    ...settings.map((setting) => `${setting};`),
    ...(parts.includes("network") ? ["world.watchSockets();"] : []),
    ...(parts.includes("clock")
      ? ['process.getBuiltinModule("module").syncBuiltinESMExports();']
      : []),
  ];
  const last = [...loading, `return { ${names.join(", ")} };`];
  // The harness is not indented, since a template literal in it would change.
  const body = [indent(steps.join("\n"), "  "), harness, indent(last.join("\n"), "  ")];
  return `${scriptWorld(parts)}afterEach(() => world.reset());\n\nasync function stage(run = 0) {\n${body.filter(Boolean).join("\n")}\n}`;
}

/** An object whose accessors lead to the source's top-level names, or to `only` those. */
export function accessorsOf(language: string, source: string, only?: string[]): string {
  const lines = source.split("\n");
  const accessors = outline(language, source).flatMap((statement) => {
    if (statement.kind === "type" || statement.kind === "other") return [];
    const isVariable = /^\s*(?:export )?(?:let|var|function|async function)\b/.test(
      textOf(statement, lines),
    );
    const names = statement.names.filter(
      (name) => !name.includes(".") && (only?.includes(name) ?? true),
    );
    return names.flatMap((name) => [
      `get ${name}() { return ${name}; }`,
      ...(isVariable ? [`set ${name}(__value) { ${name} = __value; }`] : []),
    ]);
  });
  return `{ ${accessors.join(", ")} }`;
}
