// Landlock and Seatbelt guard paths and mount nothing, so each run gets a copy of its layers.
import type { ChildProcess } from "node:child_process";
import { mkdir, symlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Tool } from "../../languages/toolchain.ts";
import type { Command, CommandResult, SandboxStatus } from "../../sandbox/contract.ts";
import { type Attended, type Visit, visited } from "./attended.ts";
import { movedBack, movedInto, runFolder } from "./folder-run.ts";
import { type Mount, SYSTEM_PATH, toolLinks } from "./jail.ts";
import { LayerStore, unpackScript } from "./layer-store.ts";
import { ConfinedBackend, type LocalBackend } from "./local-backend.ts";
import { ownMounts, withOwnMounts } from "./own-environment.ts";
import {
  type CommandRun,
  instruct,
  runToEnd,
  start,
  SUPERVISING,
  SUPERVISOR_SOURCE,
} from "./supervise.ts";
import { existing, supervisingPython } from "./toolchain.ts";

/** All that a process may touch, beyond the system's own programs and libraries. */
export interface Grant {
  read: string[];
  write: string[];
  network?: boolean;
  closedPorts?: number[];
}

/** What one such backend does differently from the other. */
export interface Guard {
  about: Pick<SandboxStatus, "backend" | "gaps" | "untried">;
  /** The command line that runs `argv` within the grant. */
  wrap(grant: Grant, argv: string[]): string[];
  /** It can keep a process that has the network away from some ports, as a coding agent must be. */
  closesPorts: boolean;
}

const WITHHOLDS =
  "This sandbox gives code no sockets, terminals, shared memory or files outside its own folder, and `jury doctor` says whether a fuller one can be had.";

const COPY = 'for layer; do cp -a "$layer/." . || exit; done';

export async function startCopying(
  dataDir: string,
  tools: Tool[],
  guard: Guard,
): Promise<LocalBackend> {
  const supervisor = [supervisingPython(tools), ...SUPERVISING, SUPERVISOR_SOURCE];
  // A program with its own OpenSSL does not start if that has settings which it may not read.
  const settings = toolLinks(tools).map(({ source }) => join(source, "../../ssl/openssl.cnf"));
  const always = [
    SUPERVISOR_SOURCE,
    ...tools.flatMap((tool) => tool.paths),
    ...new Set(existing(settings)),
  ];
  const within = (grant: Grant, argv: string[]): string[] =>
    guard.wrap({ ...grant, read: [...always, ...grant.read] }, argv);

  /** Layers are copied by a process of their own, since a masked run must not read the real files. */
  async function furnish(folder: string, run: CommandRun, mounts: Mount[]): Promise<void> {
    const links = [...toolLinks(tools), ...mounts.filter(({ isMoved }) => isMoved)];
    for (const { source, target } of links) {
      await mkdir(dirname(folder + target), { recursive: true });
      await symlink(source, folder + target);
    }
    const { layerFolders, signal } = run;
    if (layerFolders.length === 0) return;
    const argv = ["sh", "-c", COPY, "copy", ...layerFolders];
    const copying = within({ read: layerFolders, write: [folder] }, argv);
    await runToEnd(start(copying, [], join(folder, "workspace")), { feed() {}, signal });
  }

  function startIn(
    folder: string,
    grant: Omit<Grant, "write">,
    more: (number | "pipe")[],
  ): ChildProcess {
    return start(
      within({ ...grant, write: [folder] }, supervisor),
      more,
      join(folder, "workspace"),
    );
  }

  async function runWith(run: CommandRun, mounts: Mount[]): Promise<CommandResult> {
    await using scratch = await runFolder();
    const folder = scratch.path;
    await furnish(folder, run, mounts);
    const { registry, archiveFd } = run.install ?? {};
    const read = [...mounts.map(({ source }) => source), ...(registry?.paths ?? [])];
    const grant = { read, network: registry !== undefined };
    const result = await instruct(
      startIn(folder, grant, archiveFd === undefined ? [] : [archiveFd]),
      { ...run, command: settledIn(folder, run.command) },
      // No bytecode is kept, since with no jail the command may reach the supervisor that makes it.
      { folder, layersToCopy: [], bytecode: {} },
    );
    return { ...movedBack(folder, result), withholds: WITHHOLDS };
  }

  async function attend(run: CommandRun, visit: Visit): Promise<Attended> {
    await using stack = new AsyncDisposableStack();
    const { path: folder } = stack.use(await runFolder());
    const mounts = ownMounts(run.command.environment);
    await furnish(folder, run, mounts);
    const read = [...mounts.map(({ source }) => source), ...visit.readable];
    const { closedPorts } = visit;
    const started = startIn(folder, { read, network: true, closedPorts }, ["pipe", "pipe"]);
    const command = settledIn(folder, run.command);
    return visited(started, command, visit, { folder, layersToCopy: [] }, stack.move());
  }

  // Installed packages suit only the toolchain that installed them.
  const kind = ["copied", tools.map((tool) => [tool.version, tool.programs])];
  const layers = await LayerStore.open(dataDir, kind, async (archive, folder, signal) => {
    const argv = within({ read: [], write: [folder] }, ["sh", "-c", unpackScript(".")]);
    await runToEnd(start(argv, [], folder), {
      feed: (stdin) => archive.on("error", () => stdin.destroy()).pipe(stdin),
      signal,
    });
  });
  return new ConfinedBackend({
    about: guard.about,
    tools,
    layers,
    run: (run) => withOwnMounts(run, (mounts) => runWith(run, mounts)),
    attend: guard.closesPorts ? attend : undefined,
  });
}

function settledIn(folder: string, command: Command): Command {
  // git gives up at a settings file that is there and cannot be read.
  const env = { PATH: SYSTEM_PATH, GIT_CONFIG_NOSYSTEM: "1", ...command.env };
  return movedInto(folder, { ...command, env });
}
