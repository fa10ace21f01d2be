/// <reference types="vite/client" />
const TEXTS = import.meta.glob<string>("./*/*", { query: "?raw", import: "default", eager: true });

/** The parts of a test's `world`. Each is one file a language, which adds its methods to the base. */
export const WORLD_PARTS = ["place", "chance", "files", "clock", "network"] as const;
export type WorldPart = (typeof WORLD_PARTS)[number];

export function worldParts(realTime = false): WorldPart[] {
  return WORLD_PARTS.filter((part) => part !== "clock" || !realTime);
}

/** Exports `makeExpect`, for tests in the style of Jest. */
export const SCRIPT_EXPECT = TEXTS["./javascript/expect.mjs"] ?? "";

/** One module's text, which the runners load and an exported test file carries with it. */
export function pythonWorld(parts: readonly WorldPart[]): string {
  const text = ["base", ...parts].map((part) => TEXTS[`./python/${part}.py`]).join("\n\n");
  const imports = [...new Set(text.match(/^import .*/gm))].sort();
  const definitions = text.replace(/^import .*\n+/gm, "");
  const adders = parts.map((part) => `add_${part}`).join(", ");
  return `${imports.join("\n")}\n\n\n${definitions}\n\nPARTS = [${adders}]\n`;
}

export function scriptWorld(parts: readonly WorldPart[]): string {
  const text = ["base", ...parts].map((part) => TEXTS[`./javascript/${part}.mjs`]).join("\n");
  const adders = parts.map((part) => `add${part[0]?.toUpperCase()}${part.slice(1)}(world);\n`);
  return `${text.replace(/^export /gm, "")}\n${adders.join("")}`;
}
