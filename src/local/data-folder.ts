import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { z } from "zod";
import manifest from "../../package.json" with { type: "json" };
import { LaunchError } from "./launch-error.ts";
import { findServer, lockForServer } from "./presence.ts";

/** What last wrote a folder. An older workerd may not read a newer one's files. */
const Stamp = z.object({ format: z.number(), miniflare: z.string() });
type Stamp = z.infer<typeof Stamp>;

const CURRENT: Stamp = { format: 1, miniflare: manifest.dependencies.miniflare };

/** Long enough for a server that has just been stopped to let go. */
const LOCK_WAIT_MS = 3000;

export interface DataFolder {
  /** Where Miniflare keeps the Worker's storage, under `v3/` as wrangler does. */
  statePath: string;
  /** The copy that was made before an upgrade, if this start made one. */
  backupPath?: string;
  close: () => void;
}

function lock(folder: string): DatabaseSync {
  const held = lockForServer(folder, LOCK_WAIT_MS);
  if (held) return held;
  const url = findServer(folder)?.url;
  throw new LaunchError(
    `Another Code Jury is using ${folder}${url ? `, at ${url}` : ""}. Stop it, or give this one its own folder with --data.`,
  );
}

function readStamp(path: string): Stamp | undefined {
  if (!existsSync(path)) return undefined;
  try {
    return Stamp.parse(JSON.parse(readFileSync(path, "utf8")));
  } catch {
    throw new LaunchError(
      `${path} is not a version stamp of Code Jury. Restore it, or choose another folder with --data.`,
    );
  }
}

function compareWithCurrent(stamp: Stamp): number {
  const byRuntime = stamp.miniflare.localeCompare(CURRENT.miniflare, "en", { numeric: true });
  return stamp.format - CURRENT.format || byRuntime;
}

/** Refuses a newer folder, and copies an older one first. Gives the copy's path. */
function bringUpToDate(folder: string, statePath: string): string | undefined {
  const stampPath = join(folder, "version.json");
  const stamp = readStamp(stampPath);
  const order = stamp ? compareWithCurrent(stamp) : 0;
  if (order > 0) {
    throw new LaunchError(
      `A newer Code Jury wrote ${folder}. Update this one, or choose another folder with --data.`,
    );
  }
  let backupPath: string | undefined;
  if (stamp && order < 0 && existsSync(statePath)) {
    backupPath = join(folder, "backups", `${stamp.format}-${encodeURIComponent(stamp.miniflare)}`);
    cpSync(statePath, join(backupPath, "state"), { recursive: true });
    cpSync(stampPath, join(backupPath, "version.json"));
  }
  writeFileSync(`${stampPath}.new`, `${JSON.stringify(CURRENT)}\n`);
  renameSync(`${stampPath}.new`, stampPath);
  return backupPath;
}

export function openDataFolder(folder: string): DataFolder {
  const statePath = join(folder, "state");
  let held: DatabaseSync | undefined;
  try {
    mkdirSync(folder, { recursive: true });
    held = lock(folder);
    const backupPath = bringUpToDate(folder, statePath);
    // It holds the user's code and keys.
    mkdirSync(statePath, { recursive: true, mode: 0o700 });
    return { statePath, backupPath, close: () => held?.close() };
  } catch (error) {
    held?.close();
    if (error instanceof LaunchError || !(error instanceof Error)) throw error;
    throw new LaunchError(
      `Cannot keep data in ${folder} (${error.message}). Choose another folder with --data.`,
    );
  }
}
