import { Refusal } from "../../core/refusal.ts";
import type { Source } from "../../core/upload/source.ts";
import type { Spool } from "./spool.ts";
import { tarSource } from "./tar.ts";
import { zipSource } from "./zip.ts";

const OTHER_FORMATS = {
  BZh: "bzip2",
  "\xFD7zXZ": "xz",
  "7z\xBC\xAF": "7z",
  "Rar!": "RAR",
  "\x28\xB5\x2F\xFD": "zstd",
};

/** Tells the format by its first bytes, since clients label archives in many ways. */
export async function archiveSource(spool: Spool): Promise<Source> {
  const start = String.fromCharCode(...(await spool.read(0, 512)));
  if (start.startsWith("ustar", 257)) return tarSource(spool, false);
  if (start.startsWith("\x1F\x8B")) return tarSource(spool, true);
  if (start.startsWith("PK")) return zipSource(spool);

  const other = Object.entries(OTHER_FORMATS).find(([magic]) => start.startsWith(magic))?.[1];
  const cause = other ? `is in the ${other} format` : "is not an archive";
  throw new Refusal(
    "bad_archive",
    `The upload ${spool.size === 0 ? "is empty" : cause}. Send a zip, a tar or a tar.gz, a git URL, or the files themselves.`,
    415,
  );
}
