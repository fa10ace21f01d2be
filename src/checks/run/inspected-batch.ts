import { runAsWritten } from "./as-written.ts";
import type { Repeated } from "./repeats.ts";
import type { Batch } from "./batch.ts";
import type { PreparedWorkspace } from "./prepared-workspace.ts";
import type { Version } from "../../languages/language.ts";
import { install } from "../project/install-step.ts";
import { preparedAfter } from "./changed-workspace.ts";

/** Runs the tests that a language's own check of the code, such as of its types, leaves open. */
export async function runInspectedBatch(
  prepared: PreparedWorkspace,
  batch: Batch,
): Promise<{ trials: Repeated[]; unchecked?: string }> {
  const { outcomes, unchecked } = (await prepared.language.inspect?.(
    versionOf(prepared),
    versionOf(await preparedAfter(prepared, batch)),
    batch,
  )) ?? { outcomes: batch.bodies };
  const ran = await runAsWritten(prepared, {
    ...batch,
    bodies: outcomes.filter((each) => "form" in each),
  });
  const trials = batch.bodies.flatMap((body, index) => {
    const outcome = outcomes[index];
    return outcome && "ending" in outcome ? { body, report: outcome } : (ran.shift() ?? []);
  });
  return { trials, unchecked };
}

function versionOf(prepared: PreparedWorkspace): Version {
  const { mainFile, harness, files, sandbox, layers, environment } = prepared;
  const run: Version["run"] = async (tool, command) => {
    const layer = await install(tool, sandbox);
    if ("fault" in layer) return layer.fault;
    return sandbox.run({ ...command, layers: [layer, ...layers], environment });
  };
  return { mainFile, harness, files, run };
}
