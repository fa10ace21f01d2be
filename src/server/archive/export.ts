import { createTarPacker } from "modern-tar";
import { type JuryEnv, juryOf, type JuryStub } from "../../jury/addresses.ts";
import { inBatches } from "../../projects/packs.ts";
import { hasProject, projectPrefix, readEntries, readManifest } from "../../projects/store.ts";
import type { Listed } from "../storage/archived.ts";
import { FOOTER, HEADER, VERSION } from "./format.ts";

interface Member {
  name: string;
  size: number;
  chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>;
  executable?: boolean;
}

function jsonMember(name: string, value: object): Member {
  const body = new TextEncoder().encode(JSON.stringify(value));
  return { name, size: body.length, chunks: [body] };
}

async function caseMember(jury: JuryStub, { id, title, thread }: Listed): Promise<Member> {
  const encoder = new TextEncoder();
  const start = encoder.encode(`${JSON.stringify({ title, thread }).slice(0, -1)},"events":`);
  const end = encoder.encode("}");
  const { size, stream } = await jury.measuredRecord();
  async function* chunks(): AsyncGenerator<Uint8Array> {
    yield start;
    yield* stream;
    yield end;
  }
  return { name: `cases/${id}.json`, size: start.length + size + end.length, chunks: chunks() };
}

async function* projectMembers(env: JuryEnv, owner: string, id: string): AsyncGenerator<Member> {
  if (!(await hasProject(env, owner, id))) return;
  const prefix = projectPrefix(owner, id);
  for (const entries of inBatches(await readManifest(env, prefix))) {
    const paths = entries.map(({ path }) => path);
    const stored = await readEntries(env, prefix, entries, paths);
    yield* entries.map(({ path, executable }) => {
      const body = stored.get(path);
      if (!body) throw new Error(`A file of project ${id} is missing from its pack.`);
      return { name: `projects/${id}/${path}`, size: body.length, chunks: [body], executable };
    });
  }
}

async function* members(env: JuryEnv, owner: string, cases: Listed[]): AsyncGenerator<Member> {
  const exportedAt = new Date().toISOString();
  yield jsonMember(HEADER, { format: "code-jury-cases", version: VERSION, exportedAt });
  const written = new Set<string>();
  let count = 0;
  for (const listed of cases) {
    const jury = await juryOf(env, listed.id);
    // It may have been deleted since the list was read.
    if ((await jury.ownerOf()) !== owner) continue;
    const projectId = await jury.storedFiles();
    if (projectId && !written.has(projectId)) {
      written.add(projectId);
      yield* projectMembers(env, owner, projectId);
    }
    yield await caseMember(jury, listed);
    count++;
  }
  yield jsonMember(FOOTER, { cases: count });
}

/** Holds a few megabytes at a time. A failure cuts the stream short, so no import takes it for whole. */
export function exportCases(
  env: JuryEnv,
  owner: string,
  cases: Listed[],
): ReadableStream<Uint8Array> {
  const { readable, controller } = createTarPacker();
  async function pack(): Promise<void> {
    for await (const { name, size, chunks, executable } of members(env, owner, cases)) {
      const writer = controller.add({ name, size, mode: executable ? 0o755 : 0o644 }).getWriter();
      for await (const chunk of chunks) await writer.write(chunk);
      await writer.close();
    }
    controller.finalize();
  }
  pack().catch((error: unknown) => controller.error(error));
  return readable.pipeThrough(new CompressionStream("gzip"));
}
