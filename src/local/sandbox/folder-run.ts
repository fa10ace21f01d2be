// What the backends with no jail share: the same supervisor, in a temporary folder.
import { mkdir, mkdtempDisposable, realpath } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { unpackTar } from "modern-tar/fs";
import { ALREADY_INSTALLED, type CommandResult, SandboxFault } from "../../sandbox/contract.ts";
import type { Unpack } from "./layer-store.ts";
import {
  instruct,
  type Orders,
  type CommandRun,
  start,
  SUPERVISING,
  SUPERVISOR_SOURCE,
} from "./supervise.ts";

/** How one run is confined, given its folder. */
type Plan = (folder: string) => Pick<Orders, "standIns" | "spareMb"> & {
  /** Ends with the Python that supervises. */
  launch: string[];
  path: string;
};

export const NO_PROJECTS_GAP =
  "It runs snippets only: no package can be installed, and no project's test command can run.";

/** Links are left out, since a program that follows one may leave its folder. */
export const unpackPlainFiles: Unpack = async (archive, folder, signal) => {
  const unpacking = unpackTar(folder, {
    filter: ({ type }) => type === "file" || type === "directory",
    map: (header) => ({
      ...header,
      mode: (header.mode ?? 0) | (header.type === "file" ? 0o600 : 0o700),
    }),
  });
  await pipeline(archive, createGunzip(), unpacking, { signal }).catch((error: unknown) => {
    throw new SandboxFault(`The project's files could not be unpacked: ${String(error)}`);
  });
};

export function cannot(what: string): CommandResult {
  const stderr = `This machine's sandbox cannot ${what}.`;
  return { ...ALREADY_INSTALLED, ending: "missing", exitCode: null, stderr };
}

export async function runInFolder(run: CommandRun, plan: Plan): Promise<CommandResult> {
  const { command, layerFolders } = run;
  // Installers and test hooks name /workspace and /tmp, which only a jail can supply.
  if (run.install || Object.keys(command.files).some((path) => path.startsWith(".jury/"))) {
    return cannot("install packages or run a project's own commands");
  }
  await using scratch = await mkdtempDisposable(join(await realpath(tmpdir()), "jury-run-"));
  const folder = scratch.path;
  const [workspace, temporary] = [join(folder, "workspace"), join(folder, "tmp")];
  await Promise.all([mkdir(workspace), mkdir(temporary)]);

  const { launch, path, ...orders } = plan(folder);
  const moved = Object.entries(command.env ?? {})
    // Node's options could lift its own permissions.
    .filter(([name]) => name !== "NODE_OPTIONS")
    .map(
      ([name, value]) =>
        [name, value.replace(/(?<=^|:)\/(workspace|tmp)\b/g, `${folder}/$1`)] as const,
    );
  const env = { ...Object.fromEntries(moved), PATH: path, HOME: temporary, TMPDIR: temporary };
  const result = await instruct(
    start([...launch, ...SUPERVISING, SUPERVISOR_SOURCE], undefined, workspace),
    { ...run, command: { ...command, env } },
    // No bytecode is kept, since with no jail the command may reach the supervisor that makes it.
    { ...orders, folder, layersToCopy: layerFolders, bytecode: {} },
  );
  // A path in a message or a value then reads as it does in a jail, and the same in every run.
  return JSON.parse(JSON.stringify(result).replaceAll(folder, "")) as CommandResult;
}
