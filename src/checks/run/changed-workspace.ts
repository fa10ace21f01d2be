import { compose } from "../../core/patch/change.ts";
import { effectsOf } from "../../core/patch/effects.ts";
import type { Change } from "../../core/record/files.ts";
import { WorkspaceFiles } from "../../projects/workspace-files.ts";
import type { Overlay } from "../../sandbox/contract.ts";
import { manifestsIn } from "../project/changed-packages.ts";
import type { PreparedWorkspace } from "./prepared-workspace.ts";

/** A workspace after a change, with what makes its tree byte for byte. */
export type ChangedWorkspace = PreparedWorkspace & { overlay: Overlay };

/** Packages are installed again only for a change to the manifests. */
export async function preparedAfter(
  prepared: PreparedWorkspace,
  change: Change,
): Promise<ChangedWorkspace> {
  const { workspace, context } = prepared;
  const whole = compose({ files: prepared.files }, change);
  const overlay = await new WorkspaceFiles(context.projects, workspace, whole).overlay();
  const { layers, env, environment } =
    manifestsIn(change).length > 0 ? await prepared.reopen(change) : prepared;
  const mainFile = mainFileAfter(prepared, change);
  return { ...prepared, mainFile, files: whole.files, overlay, layers, env, environment };
}

/** Tests follow the main file to its new name. */
function mainFileAfter({ mainFile, files }: PreparedWorkspace, change: Change): string {
  if (!change.removed?.includes(mainFile)) return mainFile;
  const effects = effectsOf({ files, formats: {} }, change);
  return effects.find(({ from }) => from === mainFile)?.to ?? mainFile;
}
