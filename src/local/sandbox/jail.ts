import { lstatSync, readlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { SandboxFault } from "../../sandbox/contract.ts";
import { ask, existing, findProgram, supervisingPython } from "./toolchain.ts";
import type { Tool } from "../../languages/toolchain.ts";

/** Root ignores the cap on processes, so its commands run as `nobody`. */
export const UNPRIVILEGED_ID = process.getuid?.() === 0 ? 65534 : null;
const TOOLS_FOLDER = "/opt/jury/bin";
export const SYSTEM_PATH = `${TOOLS_FOLDER}:/usr/local/bin:/usr/bin:/bin`;

export const SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"];
export const SYSTEM_SETTINGS = ["/etc/alternatives", "/etc/ld.so.cache"];

/** How this machine builds an empty root with the toolchain in it. */
export interface Jail {
  bwrap: string;
  tools: Tool[];
  /** Options that older builds of bubblewrap lack. */
  canDisableUserns: boolean;
  canOverlay: boolean;
}

export interface Mount {
  source: string;
  target: string;
  writable?: boolean;
  /** Its target is a place in the jail, and not the path that it has on this machine. */
  isMoved?: boolean;
}

export interface Cell {
  argv: string[];
  mounts: Mount[];
  /** Folders that lie under the workspace, lowest first. */
  overlays: string[];
  network: boolean;
}

export async function findJail(tools: Tool[]): Promise<Jail> {
  const bwrap = findProgram("bwrap");
  if (!bwrap) {
    throw new SandboxFault(
      "bubblewrap is not installed. On Linux or WSL2, install it " +
        "(`sudo apt install bubblewrap` or `sudo dnf install bubblewrap`) and start again.",
    );
  }
  supervisingPython(tools);
  const help = (await ask(bwrap, ["--help"])).join("\n");
  const canDisableUserns = help.includes("--disable-userns");
  return { bwrap, tools, canDisableUserns, canOverlay: help.includes("--tmp-overlay") };
}

/** The command line that runs a cell's program with nothing in sight but what the cell names. */
export function jailed(jail: Jail, cell: Cell): string[] {
  const toolPaths = jail.tools.flatMap((tool) => tool.paths);
  const mounts = [...inPlace([...existing(SYSTEM_SETTINGS), ...toolPaths]), ...cell.mounts];
  if (UNPRIVILEGED_ID === null) return confined(jail, { ...cell, mounts });

  // `nobody` cannot pass through root's home. So root first mounts each source in a private root
  // folder that anyone can walk, and the unprivileged bubblewrap starts from there.
  const bwrapPaths = [jail.bwrap, ...existing([join(dirname(jail.bwrap), "../lib")])];
  const staged = (index: number): string => `/staged/${index}`;
  const overlays = cell.overlays.map((source) => ({ source, target: source }));
  const sources: Mount[] = [...mounts, ...overlays];
  return [
    jail.bwrap,
    system(),
    ["--bind", "/proc", "/proc", "--dev", "/dev", "--dir", "/tmp"],
    inPlace(bwrapPaths).flatMap(bind),
    sources.flatMap((mount, index) => bind({ ...mount, target: staged(index) })),
    ["setpriv", `--reuid=${UNPRIVILEGED_ID}`, `--regid=${UNPRIVILEGED_ID}`, "--clear-groups"],
    confined(jail, {
      ...cell,
      mounts: mounts.map((mount, index) => ({ ...mount, source: staged(index) })),
      overlays: overlays.map((_, index) => staged(mounts.length + index)),
    }),
  ].flat();
}

function confined(jail: Jail, cell: Cell): string[] {
  const overlay = cell.overlays.flatMap((folder) => ["--overlay-src", folder]);
  return [
    jail.bwrap,
    ["--unshare-all", "--unshare-user", "--uid", "1000", "--gid", "1000"],
    cell.network ? ["--share-net"] : [],
    jail.canDisableUserns ? ["--disable-userns"] : [],
    ["--die-with-parent", "--new-session", "--as-pid-1", "--cap-drop", "ALL"],
    ["--hostname", "sandbox", "--proc", "/proc", "--dev", "/dev"],
    ["--tmpfs", "/dev/shm", "--tmpfs", "/tmp"],
    overlay.length > 0 ? [...overlay, "--tmp-overlay"] : ["--tmpfs"],
    "/workspace",
    system(),
    cell.mounts.flatMap(bind),
    toolLinks(jail.tools).flatMap(({ source, target }) => ["--symlink", source, target]),
    ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/workspace", "--"],
    cell.argv,
  ].flat();
}

/** Each tool's programs, under the names by which commands start them. */
export function toolLinks(tools: Tool[]): Mount[] {
  return tools
    .flatMap((tool) => Object.entries(tool.programs))
    .map(([name, source]) => ({ source, target: `${TOOLS_FOLDER}/${name}` }));
}

function system(): string[] {
  return existing(SYSTEM).flatMap((path) =>
    lstatSync(path).isSymbolicLink()
      ? ["--symlink", readlinkSync(path), path]
      : ["--ro-bind", path, path],
  );
}

/** Read-only mounts at the same paths, for those that the system's folders do not already hold. */
export function inPlace(paths: string[]): Mount[] {
  return [...new Set(paths)]
    .filter((path) => !SYSTEM.some((folder) => `${path}/`.startsWith(`${folder}/`)))
    .map((path) => ({ source: path, target: path }));
}

function bind({ source, target, writable }: Mount): string[] {
  // bubblewrap would make missing parents private to their owner.
  return ["--dir", dirname(target), writable ? "--bind" : "--ro-bind", source, target];
}
