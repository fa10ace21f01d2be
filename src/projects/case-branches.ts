import type { CaseState } from "../core/case/state.ts";
import { changedPaths } from "../core/patch/change.ts";
import type { Change, Project } from "../core/record/files.ts";
import type { ProjectStore } from "./contract.ts";
import { storedFiles } from "./delivery.ts";
import type { Pack, Snapshot } from "./git-push.ts";
import { inBatches } from "./packs.ts";

function modeOf(executable: boolean): string {
  return executable ? "100755" : "100644";
}

async function projectSnapshot(
  pack: Pack,
  store: ProjectStore,
  { id, links = {} }: Project,
): Promise<Snapshot> {
  const snapshot: Snapshot = new Map();
  for (const batch of inBatches(await store.manifest(id))) {
    const paths = batch.map(({ path }) => path);
    const contents = await store.read(id, paths);
    for (const { path, executable } of batch) {
      const bytes = contents.get(path);
      if (bytes) snapshot.set(path, { id: pack.add("blob", bytes), mode: modeOf(executable) });
    }
  }
  for (const [path, target] of Object.entries(links)) {
    snapshot.set(path, { id: pack.add("blob", new TextEncoder().encode(target)), mode: "120000" });
  }
  return snapshot;
}

/**
 * Writes a case's commits into the pack, and gives their ids by branch. They carry the case's own
 * time, so writing them again gives the same ids. A revision follows the proposal that it revises.
 */
export async function writeBranches(
  pack: Pack,
  state: CaseState,
  store: ProjectStore,
): Promise<Map<string, string>> {
  function overlay(base: Snapshot, change: Change): Snapshot {
    const snapshot = new Map(base);
    for (const path of change.removed ?? []) snapshot.delete(path);
    for (const [path, { bytes, executable }] of storedFiles(change, state)) {
      snapshot.set(path, { id: pack.add("blob", bytes), mode: modeOf(executable) });
    }
    return snapshot;
  }

  function commit(snapshot: Snapshot, message: string, parent?: string): string {
    const signature = `Code Jury <jury@localhost> ${Math.floor(state.openedAt / 1000)} +0000`;
    const headers = [
      `tree ${pack.addTree(snapshot)}`,
      ...(parent ? [`parent ${parent}`] : []),
      `author ${signature}`,
      `committer ${signature}`,
    ];
    return pack.add("commit", new TextEncoder().encode(`${headers.join("\n")}\n\n${message}\n`));
  }

  const { project, intake } = state.opening;
  const stored: Snapshot = project ? await projectSnapshot(pack, store, project) : new Map();
  const base = overlay(stored, { files: intake.files });
  const main = commit(base, "Add the files that the case started from");
  const branches = new Map([["main", main]]);
  for (const proposal of state.proposals.values()) {
    if (changedPaths(proposal).length === 0) continue;
    const { id, author, parent } = proposal;
    const previous = branches.get(`proposal/${parent}`) ?? main;
    branches.set(
      `proposal/${id}`,
      commit(overlay(base, proposal), `${id}, by ${author}`, previous),
    );
  }
  const chosen = branches.get(`proposal/${state.verdict?.proposalId}`);
  return chosen ? branches.set("verdict", chosen) : branches;
}
