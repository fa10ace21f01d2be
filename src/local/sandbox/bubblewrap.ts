import { chown, mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Command, SandboxFault } from "../../sandbox/contract.ts";
import { findJail, type Jail, jailed, UNPRIVILEGED_ID } from "./jail.ts";
import { LayerStore, type Unpack } from "./layer-store.ts";
import { ConfinedBackend, type LocalBackend, unusable } from "./local-backend.ts";
import { runInOwnEnvironment } from "./own-environment.ts";
import { SpareJails } from "./spare-jails.ts";
import { runToEnd, start, supervise } from "./supervise.ts";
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
const BLOCKED_REMEDY =
  "bubblewrap needs unprivileged user namespaces. On Ubuntu 24.04 or newer, load an AppArmor " +
  "profile that allows them for bwrap; in Docker, allow them in the container. Then start again.";
/** The mode is widened so that a run can change any file, and the sweep can remove it. */
const UNPACK = "tar -xzf - --no-same-owner -C /layer; ended=$?; chmod -R u+rwX /layer; exit $ended";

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
          ? runInOwnEnvironment(jail, run)
          : spares.run(run),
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
      argv: ["sh", "-c", UNPACK],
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
    throw new SandboxFault(`${error.message}. ${BLOCKED_REMEDY}`);
  }
}
