import { indent } from "../../../core/source/lines.ts";
import type { Staging, WorldPart } from "../../../core/source/staging.ts";
import { textOf } from "../../../core/source/statement.ts";
import { outlineScript } from "./outline.ts";

const TEXTS = import.meta.glob<string>("./world/*", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** Exports `makeExpect`, for tests in the style of Jest. */
export const SCRIPT_EXPECT = TEXTS["./world/expect.mjs"] ?? "";

/** One module's text, which the runner loads and an exported test file carries with it. */
export function scriptWorld(parts: readonly WorldPart[]): string {
  const text = ["base", ...parts].map((part) => TEXTS[`./world/${part}.mjs`]).join("\n");
  const adders = parts.map((part) => `add${part[0]?.toUpperCase()}${part.slice(1)}(world);\n`);
  return `${text.replace(/^export /gm, "")}\n${adders.join("")}`;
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
  const accessors = outlineScript(language, source).flatMap((statement) => {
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
