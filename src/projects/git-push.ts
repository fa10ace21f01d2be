// isomorphic-git can push, but opens a compression stream for every object, which workerd frees too
// late for a large project. A pack without deltas is simple enough to write here.
import { deflateSync } from "node:zlib";
import { sha1 } from "@noble/hashes/legacy.js";
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";

const TYPE_CODES = { commit: 1, tree: 2, blob: 3 };
const NO_OBJECT = "0".repeat(40);

interface TreeFile {
  id: string;
  mode: string;
}

/** Files by path. */
export type Snapshot = Map<string, TreeFile>;

function objectHeader(type: keyof typeof TYPE_CODES, length: number): Uint8Array {
  const bytes = [(TYPE_CODES[type] << 4) | (length & 0x0f)];
  for (let rest = length >>> 4; rest > 0; rest >>>= 7) bytes.push(rest & 0x7f);
  return Uint8Array.from(bytes, (byte, index) => (index < bytes.length - 1 ? byte | 0x80 : byte));
}

/** Git objects, held compressed until they are pushed. */
export class Pack {
  readonly #objects = new Map<string, Uint8Array>();

  /** Gives the object's id. */
  add(type: keyof typeof TYPE_CODES, body: Uint8Array): string {
    const id = bytesToHex(sha1(concatBytes(utf8ToBytes(`${type} ${body.length}\0`), body)));
    if (!this.#objects.has(id)) {
      this.#objects.set(id, concatBytes(objectHeader(type, body.length), deflateSync(body)));
    }
    return id;
  }

  addTree(snapshot: Snapshot): string {
    // Git sorts a folder by its name with the slash.
    const children = [...Map.groupBy(snapshot, ([path]) => path.replace(/\/.*/s, "/"))]
      .map(([name, members]) => ({ name, members, order: bytesToHex(utf8ToBytes(name)) }))
      .sort((a, b) => (a.order < b.order ? -1 : 1));
    const entries = children.map(({ name, members }) => {
      const file = snapshot.get(name);
      const inside = members.map(([path, member]) => [path.slice(name.length), member] as const);
      const id = file?.id ?? this.addTree(new Map(inside));
      const label = file ? `${file.mode} ${name}` : `40000 ${name.slice(0, -1)}`;
      return concatBytes(utf8ToBytes(`${label}\0`), hexToBytes(id));
    });
    return this.add("tree", concatBytes(...entries));
  }

  parts(): Uint8Array[] {
    const count = hexToBytes(this.#objects.size.toString(16).padStart(8, "0"));
    const parts = [utf8ToBytes("PACK\0\0\0\x02"), count, ...this.#objects.values()];
    const checksum = sha1.create();
    for (const part of parts) checksum.update(part);
    return [...parts, checksum.digest()];
  }
}

function packetLine(text: string): string {
  return (text.length + 4).toString(16).padStart(4, "0") + text;
}

async function textOf(answer: Promise<Response>): Promise<string> {
  const response = await answer;
  const text = await response.text();
  if (!response.ok) throw new Error(`The git remote answered ${response.status}: ${text}`);
  return text;
}

/** Sets the remote's branches, which have ASCII names, to these commits. It sends nothing if they are. */
export async function push(
  remote: { url: string; token: string },
  branches: Map<string, string>,
  pack: Pack,
): Promise<void> {
  const authorization = `Bearer ${remote.token}`;
  const advertised = await textOf(
    fetch(`${remote.url}/info/refs?service=git-receive-pack`, { headers: { authorization } }),
  );
  const refs = advertised.matchAll(/([0-9a-f]{40}) refs\/heads\/([^\0\n]+)/g);
  const current = new Map(refs.map(([, id, name]) => [name, id]));
  const commands = [...branches]
    .filter(([name, id]) => current.get(name) !== id)
    .map(([name, id]) => `${current.get(name) ?? NO_OBJECT} ${id} refs/heads/${name}`)
    .map((command, index) => packetLine(index === 0 ? `${command}\0report-status` : command));
  if (commands.length === 0) return;

  const report = await textOf(
    fetch(`${remote.url}/git-receive-pack`, {
      method: "POST",
      headers: { authorization, "content-type": "application/x-git-receive-pack-request" },
      body: new Blob([`${commands.join("")}0000`, ...pack.parts()]),
    }),
  );
  if (!report.includes("unpack ok") || report.includes("ng refs/")) {
    throw new Error(`The git remote refused the push: ${report}`);
  }
}
