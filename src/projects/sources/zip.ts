// fflate gives no modes or links, and zip.js opens a stream for each file, which costs workerd a
// millisecond and is freed too late for a large project. Offsets are those of PKWARE's APPNOTE.
import { crc32, inflateRawSync } from "node:zlib";
import { Refusal } from "../../core/refusal.ts";
import {
  checkUnpackedSize,
  damaged,
  type Source,
  type SourceEntry,
} from "../../core/upload/source.ts";
import type { Spool } from "./spool.ts";

const END_OF_DIRECTORY = 0x06054b50;
const ZIP64_LOCATOR = 0x07064b50;
const DIRECTORY_ENTRY = 0x02014b50;
const LOCAL_HEADER = 0x04034b50;
const IN_ZIP64_FIELD = 0xffffffff;
const EXTRA = { zip64: 0x0001, unicodePath: 0x7075 };
const METHOD = { stored: 0, deflated: 8 };
const CP437_UPPER_HALF =
  "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐" +
  "└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00A0";

interface Member {
  path: string;
  mode: number;
  encrypted: boolean;
  method: number;
  crc: number;
  bytes: number;
  packedBytes: number;
  offset: number;
}

/** Little-endian fields of a record. */
class Fields {
  readonly bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  number(at: number, width: 2 | 4 | 8): number {
    if (at + width > this.bytes.length) throw damaged("its end is missing");
    return this.bytes.subarray(at, at + width).reduceRight((sum, byte) => sum * 256 + byte, 0);
  }
}

async function findDirectory(spool: Spool): Promise<{ count: number; offset: number }> {
  // Only a comment of at most 65,535 bytes can follow the end record.
  const tail = new Fields(await spool.read(Math.max(0, spool.size - 66_000), 66_000));
  let at = tail.bytes.length - 22;
  while (at >= 0 && tail.number(at, 4) !== END_OF_DIRECTORY) at--;
  if (at < 0) throw damaged("its end is missing");
  if (at < 20 || tail.number(at - 20, 4) !== ZIP64_LOCATOR) {
    return { count: tail.number(at + 10, 2), offset: tail.number(at + 16, 4) };
  }
  const end = new Fields(await spool.read(tail.number(at - 12, 8), 56));
  return { count: end.number(32, 8), offset: end.number(48, 8) };
}

function findExtra(extras: Fields, id: number): Fields | undefined {
  for (let at = 0; at + 4 <= extras.bytes.length; at += 4 + extras.number(at + 2, 2)) {
    if (extras.number(at, 2) !== id) continue;
    return new Fields(extras.bytes.subarray(at + 4, at + 4 + extras.number(at + 2, 2)));
  }
  return undefined;
}

/** Many tools write UTF-8 without saying so, and Windows writes its old code page. */
function decodeName(name: Uint8Array, extras: Fields): string {
  const bytes = findExtra(extras, EXTRA.unicodePath)?.bytes.subarray(5) ?? name;
  const text = new TextDecoder().decode(bytes);
  if (!text.includes("\uFFFD")) return text;
  const letter = (byte: number): string =>
    CP437_UPPER_HALF[byte - 128] ?? String.fromCharCode(byte);
  return Array.from(bytes, letter).join("");
}

function readMember(head: Fields, name: Uint8Array, extras: Fields): Member {
  const zip64 = findExtra(extras, EXTRA.zip64);
  let taken = 0;
  const wide = (at: number): number => {
    const value = head.number(at, 4);
    return value === IN_ZIP64_FIELD && zip64 ? zip64.number(8 * taken++, 8) : value;
  };
  return {
    path: decodeName(name, extras),
    mode: head.number(40, 2),
    encrypted: (head.number(8, 2) & 1) === 1,
    method: head.number(10, 2),
    crc: head.number(16, 4),
    // In the order of the zip64 field.
    bytes: wide(24),
    packedBytes: wide(20),
    offset: wide(42),
  };
}

async function readDirectory(spool: Spool): Promise<Member[]> {
  let { count, offset } = await findDirectory(spool);
  checkUnpackedSize(count, 0);
  const members: Member[] = [];
  for (; count > 0; count--) {
    const head = new Fields(await spool.read(offset, 46));
    if (head.number(0, 4) !== DIRECTORY_ENTRY) throw damaged("its list of files is unreadable");
    const nameBytes = head.number(28, 2);
    const rest = await spool.read(offset + 46, nameBytes + head.number(30, 2));
    members.push(
      readMember(head, rest.subarray(0, nameBytes), new Fields(rest.subarray(nameBytes))),
    );
    offset += 46 + rest.length + head.number(32, 2);
  }
  return members.sort((a, b) => a.offset - b.offset);
}

function inflate(packed: Uint8Array, member: Member): Uint8Array | undefined {
  if (member.method === METHOD.stored) return packed;
  try {
    return inflateRawSync(packed, { maxOutputLength: member.bytes + 1 });
  } catch {
    return undefined;
  }
}

async function readContents(spool: Spool, member: Member): Promise<Uint8Array> {
  if (member.encrypted || !Object.values(METHOD).includes(member.method)) {
    const cause = member.encrypted ? "has a password" : "uses a compression other than deflate";
    throw new Refusal("bad_archive", `The zip ${cause}. Send a plain zip, or a tar.gz.`);
  }
  const corrupt = (): Refusal => damaged(`${JSON.stringify(member.path)} is corrupt`);
  const head = new Fields(await spool.read(member.offset, 30));
  const plausible = member.packedBytes <= member.bytes * 1.2 + 1024;
  if (head.number(0, 4) !== LOCAL_HEADER || !plausible) throw corrupt();
  const start = member.offset + 30 + head.number(26, 2) + head.number(28, 2);
  const contents = inflate(await spool.read(start, member.packedBytes), member);
  if (contents?.length !== member.bytes || crc32(contents) !== member.crc) throw corrupt();
  return contents;
}

export async function zipSource(spool: Spool): Promise<Source> {
  const members = (await readDirectory(spool)).filter(({ path }) => !/[/\\]$/.test(path));
  return {
    origin: "archive",
    *entries(): Generator<SourceEntry> {
      for (const member of members) {
        yield {
          path: member.path,
          kind: (member.mode & 0o170000) === 0o120000 ? "symlink" : "file",
          bytes: member.bytes,
          executable: (member.mode & 0o100) !== 0,
          read: () => readContents(spool, member),
        };
      }
    },
  };
}
