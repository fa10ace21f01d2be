import type { CaseState } from "../core/case/state.ts";
import type { Files } from "../core/record/files.ts";
import type { ProjectStore } from "./contract.ts";
import { storedFiles } from "./delivery.ts";
import type { Pack, Snapshot } from "./git-push.ts";
import { inBatches } from "./packs.ts";

async function projectSnapshot(pack: Pack, store: ProjectStore, id: string): Promise<Snapshot> {
  const snapshot: Snapshot = new Map();
  for (const batch of inBatches(await store.manifest(id))) {
    const paths = batch.map(({ path }) => path);
    const contents = await store.read(id, paths);
    for (const { path, executable } of batch) {
      const bytes = contents.get(path);
      if (bytes) snapshot.set(path, { id: pack.add("blob", bytes), executable });
    }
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
  function overlay(base: Snapshot, files: Files): Snapshot {
    const snapshot = new Map(base);
    for (const { path, bytes, executable } of storedFiles(files, state)) {
      snapshot.set(path, { id: pack.add("blob", bytes), executable });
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
  const stored: Snapshot = project ? await projectSnapshot(pack, store, project.id) : new Map();
  const base = overlay(stored, intake.files);
  const main = commit(base, "Add the files that the case started from");
  const branches = new Map([["main", main]]);
  for (const { id, author, parent, files } of state.proposals.values()) {
    if (Object.keys(files).length === 0) continue;
    const previous = branches.get(`proposal/${parent}`) ?? main;
    branches.set(`proposal/${id}`, commit(overlay(base, files), `${id}, by ${author}`, previous));
  }
  const chosen = branches.get(`proposal/${state.verdict?.proposalId}`);
  return chosen ? branches.set("verdict", chosen) : branches;
}
