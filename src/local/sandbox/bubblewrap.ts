import { chown, mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Command, SandboxFault } from "../../sandbox/contract.ts";
import { visited } from "./attended.ts";
import { howToAllow } from "./blocked.ts";
import { findJail, inPlace, type Jail, jailed, UNPRIVILEGED_ID } from "./jail.ts";
import { LayerStore, type Unpack, unpackScript } from "./layer-store.ts";
import { ConfinedBackend, type LocalBackend, unusable } from "./local-backend.ts";
import { ownMounts, withOwnMounts } from "./own-environment.ts";
import { SpareJails } from "./spare-jails.ts";
import { copiedLayers, runToEnd, start, startJail, supervise } from "./supervise.ts";
import { findTools } from "./toolchain.ts";

export interface BubblewrapOptions {
  dataDir: string;
  /** Others use the server, so no command may name folders of this machine's. */
  shared?: boolean;
  /** Where an install step leaves a copy of its layer's archive. */
  archiveCopy?: string;
  /** The machine never changes, as in a container, so what was once found on it is kept. */
  isFixed?: boolean;
}

const TRIAL: Command = {
  argv: ["true"],
  files: {},
  limits: { timeoutMs: 30_000, memoryMb: 256, outputBytes: 1024 },
};

/** Never rejects for want of bubblewrap: each run is then a fault that gives the remedy. */
export async function openBubblewrap(options: BubblewrapOptions): Promise<LocalBackend> {
  try {
    return await startBubblewrap(options);
  } catch (error) {
    if (error instanceof SandboxFault) return unusable(error);
    throw error;
  }
}

export async function startBubblewrap(options: BubblewrapOptions): Promise<LocalBackend> {
  const findings = join(options.dataDir, "sandbox/jail.json");
  const kept = options.isFixed ? await readJail(findings) : null;
  const found = kept ?? (await findJail(await findTools()));
  // Installed packages suit only the toolchain that installed them.
  const toolchain = found.tools.map((tool) => [tool.version, tool.programs]);
  const layers = await LayerStore.open(options.dataDir, toolchain, unpackInJail(found));
  const jail = kept ?? (await tryOut(found, layers));
  if (options.isFixed && !kept) await writeFile(findings, JSON.stringify(jail));
  const spares = new SpareJails(jail);
  return new ConfinedBackend(
    {
      about: { backend: "bubblewrap" },
      tools: jail.tools,
      layers,
      run: (run) =>
        run.command.environment && !options.shared
          ? withOwnMounts(run, (own) =>
              supervise(jail, run, startJail(jail, run.layerFolders, undefined, own)),
            )
          : spares.run(run),
      attend({ command, layerFolders }, visit) {
        const mounts = [...ownMounts(command.environment), ...inPlace(visit.readable)];
        const started = startJail(jail, layerFolders, undefined, mounts, true);
        const layersToCopy = copiedLayers(jail, layerFolders).map(({ target }) => target);
        const { closedPorts } = visit;
        return Promise.resolve(visited(started, command, visit, { layersToCopy, closedPorts }));
      },
      close: () => spares.close(),
    },
    options.archiveCopy,
  );
}

/** Null when it is missing, or another job is still writing it. */
function readJail(path: string): Promise<Jail | null> {
  return readFile(path, "utf8")
    .then((text) => JSON.parse(text) as Jail)
    .catch(() => null);
}

/** In a jail, no path or link in an archive can lead anywhere. */
function unpackInJail(jail: Jail): Unpack {
  return async (archive, source, signal) => {
    if (UNPRIVILEGED_ID !== null) await chown(source, UNPRIVILEGED_ID, UNPRIVILEGED_ID);
    const argv = jailed(jail, {
      argv: ["sh", "-c", unpackScript("/layer")],
      mounts: [{ source, target: "/layer", writable: true }],
      overlays: [],
      network: false,
    });
    await runToEnd(start(argv), {
      feed: (stdin) => archive.on("error", () => stdin.destroy()).pipe(stdin),
      signal,
    });
  };
}

/** Only a real run shows whether the kernel allows overlays, or any jail at all. */
async function tryOut(jail: Jail, layers: LayerStore): Promise<Jail> {
  try {
    await layers.withScratch(async (scratch) => {
      const layer = join(scratch, "layer");
      await mkdir(layer, { mode: 0o755 });
      const signal = new AbortController().signal;
      await supervise(jail, { command: TRIAL, layerFolders: [layer], signal });
    });
    return jail;
  } catch (error) {
    if (!(error instanceof SandboxFault)) throw error;
    if (jail.canOverlay) return tryOut({ ...jail, canOverlay: false }, layers);
    const remedy = error.message.includes("shared libraries")
      ? "The first Python on the PATH needs libraries from outside its own folder. Put another first, such as the system's, and start again."
      : howToAllow(jail.bwrap);
    throw new SandboxFault(`${error.message}. ${remedy}`);
  }
}
