import { PROJECT_LIMITS } from "../api/projects.ts";
import type { LeftOut, Project } from "../record/files.ts";
import { Refusal } from "../refusal.ts";

export interface SourceEntry {
  /** As the source writes it. */
  path: string;
  /** A `symlink` reads as its target. A `link` is anything else that is no file, such as a submodule. */
  kind: "file" | "symlink" | "link";
  /** 0 where only reading would tell. */
  bytes: number;
  executable: boolean;
  /** Valid until the next entry is taken. */
  read(): Promise<Uint8Array>;
  /** The same bytes a little at a time, from a source that can give them so. */
  chunks?(): AsyncIterable<Uint8Array>;
}

export async function* chunksOf(entry: SourceEntry): AsyncGenerator<Uint8Array> {
  yield* entry.chunks?.() ?? [await entry.read()];
}

/** Where a project's files come from. What to keep is known only at the end, so it is read twice. */
export interface Source {
  origin: "archive" | "git" | "files";
  entries(): AsyncIterable<SourceEntry> | Iterable<SourceEntry>;
  /** What an earlier upload of these files left out, and where they came from. */
  leftOut?: LeftOut[];
  dropped?: Project["dropped"];
  /** The one folder that an archive holds, with its slash, if patches are to be applied inside it. */
  folder?: string;
}

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / 2 ** 20).toLocaleString("en")} MB`;
}

export function tooLarge(cause: string): Refusal {
  const remedy =
    "Leave out data, build output and dependencies, or send only the part that matters.";
  return new Refusal("project_too_large", `${cause} ${remedy}`, 413);
}

export function checkUnpackedSize(files: number, bytes: number): void {
  const { unpackedFiles, unpackedBytes } = PROJECT_LIMITS;
  if (files > unpackedFiles) {
    throw tooLarge(`The archive holds more than ${unpackedFiles.toLocaleString("en")} entries.`);
  }
  if (bytes > unpackedBytes) {
    throw tooLarge(`The archive unpacks to more than ${megabytes(unpackedBytes)}.`);
  }
}

export const DAMAGED = "The archive is damaged";

export function damaged(cause: string): Refusal {
  return new Refusal("bad_archive", `${DAMAGED}: ${cause}. Make it again and resend it.`);
}
