import git, { type PromiseFsClient, type TreeEntry } from "isomorphic-git";
import http from "isomorphic-git/http/web";
import type { CaseState } from "../core/case/state.ts";
import type { Files } from "../core/record/files.ts";
import type { ProjectStore } from "./contract.ts";
import { storedFiles } from "./delivery.ts";
import { memoryFs } from "./memory-fs.ts";
import { inBatches } from "./packs.ts";

/** Blobs by path. */
type Snapshot = Map<string, Pick<TreeEntry, "oid" | "mode">>;

/** A case's commits. They carry the case's own time, so that writing them again gives the same ids. */
class History {
  readonly repository: { fs: PromiseFsClient; gitdir: string } = { fs: memoryFs(), gitdir: "/git" };
  readonly #state: CaseState;

  constructor(state: CaseState) {
    this.#state = state;
  }

  async add(
    snapshot: Snapshot,
    path: string,
    blob: Uint8Array,
    executable: boolean,
  ): Promise<void> {
    const oid = await git.writeBlob({ ...this.repository, blob });
    snapshot.set(path, { oid, mode: executable ? "100755" : "100644" });
  }

  async overlay(base: Snapshot, files: Files): Promise<Snapshot> {
    const snapshot = new Map(base);
    for (const { path, bytes, executable } of storedFiles(files, this.#state)) {
      await this.add(snapshot, path, bytes, executable);
    }
    return snapshot;
  }

  async commit(snapshot: Snapshot, parent: string[], message: string): Promise<string> {
    const timestamp = Math.floor(this.#state.openedAt / 1000);
    const author = { name: "Code Jury", email: "jury@localhost", timestamp, timezoneOffset: 0 };
    const tree = await this.#writeTree(snapshot);
    const commit = { tree, parent, message: `${message}\n`, author, committer: author };
    return git.writeCommit({ ...this.repository, commit });
  }

  async #writeTree(snapshot: Snapshot): Promise<string> {
    const tree: TreeEntry[] = [];
    for (const [name, members] of Map.groupBy(snapshot, ([path]) => path.replace(/\/.*/, ""))) {
      const blob = snapshot.get(name);
      if (blob) {
        tree.push({ ...blob, path: name, type: "blob" });
        continue;
      }
      const inside = new Map(members.map(([path, file]) => [path.slice(name.length + 1), file]));
      tree.push({ oid: await this.#writeTree(inside), mode: "040000", path: name, type: "tree" });
    }
    return git.writeTree({ ...this.repository, tree });
  }
}

async function userFiles(
  history: History,
  state: CaseState,
  store: ProjectStore,
): Promise<Snapshot> {
  const snapshot: Snapshot = new Map();
  const { project, intake } = state.opening;
  for (const batch of inBatches(project ? await store.manifest(project.id) : [])) {
    const paths = batch.map(({ path }) => path);
    const contents = await store.read(project?.id ?? "", paths);
    for (const { path, executable } of batch) {
      await history.add(snapshot, path, contents.get(path) ?? new Uint8Array(), executable);
    }
  }
  return history.overlay(snapshot, intake.files);
}

/** Commit ids by branch. A revision's commit follows that of the proposal which it revises. */
async function writeBranches(
  history: History,
  state: CaseState,
  store: ProjectStore,
): Promise<Map<string, string>> {
  const base = await userFiles(history, state, store);
  const main = await history.commit(base, [], "Add the files that the case started from");
  const branches = new Map([["main", main]]);
  for (const { id, author, parent, files } of state.proposals.values()) {
    if (Object.keys(files).length === 0) continue;
    const parents = [branches.get(`proposal/${parent}`) ?? main];
    const snapshot = await history.overlay(base, files);
    branches.set(`proposal/${id}`, await history.commit(snapshot, parents, `${id}, by ${author}`));
  }
  const chosen = branches.get(`proposal/${state.verdict?.proposalId}`);
  return chosen ? branches.set("verdict", chosen) : branches;
}

/** Pushes the branches that the remote lacks, and gives the names of all. */
export async function pushCase(
  state: CaseState,
  store: ProjectStore,
  url: string,
): Promise<string[]> {
  const history = new History(state);
  const { repository } = history;
  await git.init({ ...repository, bare: true });
  const branches = await writeBranches(history, state, store);
  const remoteRefs = await git.listServerRefs({ http, url, forPush: true, protocolVersion: 1 });

  for (const [branch, value] of branches) {
    const ref = `refs/heads/${branch}`;
    await git.writeRef({ ...repository, ref, value });
    if (remoteRefs.some((remote) => remote.ref === ref && remote.oid === value)) continue;
    await git.push({ ...repository, http, url, ref, remoteRef: ref, force: true });
  }
  return [...branches.keys()];
}
