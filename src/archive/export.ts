import { getAgentByName } from "agents";
import { packTar } from "modern-tar";
import type { Env } from "../env.ts";
import { inBatches } from "../projects/packs.ts";
import { hasProject, projectPrefix, readEntries, readManifest } from "../projects/store.ts";
import type { Listed } from "../storage/archived.ts";
import { type CaseFile, FOOTER, HEADER, storedFilesOf, VERSION } from "./format.ts";

interface Member {
  name: string;
  body: Uint8Array;
  executable?: boolean;
}

/** The two empty blocks that end a tar. */
const TAR_END_BYTES = 1024;

function jsonMember(name: string, value: object): Member {
  return { name, body: new TextEncoder().encode(JSON.stringify(value)) };
}

/** As they were uploaded, so that a patch still applies to the owner's own. */
async function* projectMembers(env: Env, owner: string, id: string): AsyncGenerator<Member[]> {
  if (!(await hasProject(env, owner, id))) return;
  const prefix = projectPrefix(owner, id);
  for (const entries of inBatches(await readManifest(env, prefix))) {
    const paths = entries.map(({ path }) => path);
    const stored = await readEntries(env, prefix, entries, paths);
    const originals = await readEntries(env, prefix, entries, paths, "originalPack");
    yield entries.map(({ path, executable }) => {
      const body = originals.get(path) ?? stored.get(path);
      if (!body) throw new Error(`A file of project ${id} is missing from its pack.`);
      return { name: `projects/${id}/${path}`, body, executable };
    });
  }
}

async function* members(env: Env, owner: string, cases: Listed[]): AsyncGenerator<Member[]> {
  const exportedAt = new Date().toISOString();
  yield [jsonMember(HEADER, { format: "code-jury-cases", version: VERSION, exportedAt })];
  const written = new Set<string>();
  let count = 0;
  for (const { id, title, thread } of cases) {
    const jury = await getAgentByName(env.JURY, id);
    // It may have been deleted since the list was read.
    if ((await jury.ownerOf()) !== owner) continue;
    const events = await jury.events(0);
    const projectId = events[0]?.type === "case.opened" && storedFilesOf(events[0].opening);
    if (projectId && !written.has(projectId)) {
      written.add(projectId);
      yield* projectMembers(env, owner, projectId);
    }
    yield [jsonMember(`cases/${id}.json`, { title, thread, events } satisfies CaseFile)];
    count++;
  }
  yield [jsonMember(FOOTER, { cases: count })];
}

async function* tarParts(batches: AsyncIterable<Member[]>): AsyncGenerator<Uint8Array> {
  for await (const batch of batches) {
    const entries = batch.map(({ name, body, executable }) => ({
      header: { name, size: body.length, mode: executable ? 0o755 : 0o644 },
      body,
    }));
    yield (await packTar(entries)).subarray(0, -TAR_END_BYTES);
  }
  yield new Uint8Array(TAR_END_BYTES);
}

/** Holds one record or a few megabytes of files at a time. A failure cuts the stream short. */
export function exportCases(env: Env, owner: string, cases: Listed[]): ReadableStream<Uint8Array> {
  const parts = tarParts(members(env, owner, cases));
  return new ReadableStream<Uint8Array>({
    async pull(controller) {
      const next = await parts.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
  }).pipeThrough(new CompressionStream("gzip"));
}
