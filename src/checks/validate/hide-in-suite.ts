import type { SpecOf } from "../../core/record/check.ts";
import type { Evidence } from "../../core/record/evidence.ts";
import { mapStrings } from "../../core/secrets/mask-data.ts";
import { DERIVED, derivedBeside } from "../../core/secrets/wording.ts";
import { isRunnable } from "../../languages/language.ts";
import type { Hider } from "../check-type.ts";

/** Times, addresses and temporary folders, which differ between any two runs. */
const UNSTEADY = /\b\d+\.\d+|\b\d+ ?ms\b|\b0x[\da-f]{6,16}\b|\/tmp\/[\w-]+/g;

/**
 * Keeps the lines that the project's tests also print without the change, or on the masked tree.
 * That second run is spared where nothing failed, since nobody then needs what was printed.
 */
export async function hideInSuite(
  spec: SpecOf<"validate">,
  evidence: Evidence,
  hider: Hider,
): Promise<void> {
  const tests = spec.tests.filter(({ body }) => !isRunnable(body));
  const cells = tests.flatMap(({ id }) => evidence.cells[id] ?? []);
  const needsTwin =
    cells.some(({ status }) => status !== "pass") || evidence.effect?.overruled.length;
  const twin = needsTwin && (await hider.runMasked({ ...spec, tests, fresh: false }));

  const steady = (line: string): string => hider.masker.text(line).replace(UNSTEADY, "").trim();
  const known = new Set([""]);
  const note = (text: string): string => {
    for (const line of text.split("\n")) known.add(steady(line));
    return text;
  };
  mapStrings([spec.baseline, twin], note);
  const hidden = twin ? DERIVED : "…";
  const kept = (text: string): string =>
    text
      .split("\n")
      .map((line) => (known.has(steady(line)) ? line : hidden))
      .filter((line, index, all) => line !== hidden || all[index - 1] !== hidden)
      .join("\n");

  const { suite, effect } = evidence;
  for (const { id } of tests) {
    const cell = evidence.cells[id];
    const seen = twin && twin.type === "validate" ? twin.evidence.cells[id] : undefined;
    if (!cell) continue;
    cell.behaviour = mapStrings(cell.behaviour, kept);
    if (seen?.behaviour.output && cell.behaviour.output?.includes(DERIVED)) {
      cell.behaviour.output = derivedBeside(seen.behaviour.output);
    }
  }
  for (const result of [
    ...(suite?.results ?? []),
    ...(effect?.overruled ?? []),
    ...(effect?.proving ?? []),
  ]) {
    result.message &&= kept(result.message);
  }
  if (suite) suite.output = kept(suite.output);
}
