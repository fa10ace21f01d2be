import { indent } from "../../../core/source/lines.ts";
import type { Staging, WorldPart } from "../../../core/source/staging.ts";
import type { TestFileOptions } from "../../analysis.ts";

const TEXTS = import.meta.glob<string>("./world/*", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** One module's text, which the runners load and an exported test file carries with it. */
export function pythonWorld(parts: readonly WorldPart[]): string {
  const text = ["base", ...parts].map((part) => TEXTS[`./world/${part}.py`]).join("\n\n");
  const imports = [...new Set(text.match(/^import .*/gm))].sort();
  const definitions = text.replace(/^import .*\n+/gm, "");
  const adders = parts.map((part) => `add_${part}`).join(", ");
  return `${imports.join("\n")}\n\n\n${definitions}\n\nPARTS = [${adders}]\n`;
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
