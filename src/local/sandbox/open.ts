import { SandboxFault } from "../../sandbox/contract.ts";
import { probeWalls } from "../../sandbox/probes.ts";
import { probeLocally } from "./bait.ts";
import { startBubblewrap } from "./bubblewrap.ts";
import { startLandlock } from "./landlock.ts";
import { type LocalBackend, unusable } from "./local-backend.ts";
import { startPortable } from "./portable.ts";
import { startSeatbelt } from "./seatbelt.ts";

export interface SandboxOptions {
  dataDir: string;
  /** The server listens beyond loopback, so the sandbox must stop attacks as well as accidents. */
  shared?: boolean;
}

type Start = (options: SandboxOptions) => Promise<LocalBackend>;

const BACKENDS = new Map<string, Start>([
  ["bubblewrap", startBubblewrap],
  ["landlock", startLandlock],
  ["seatbelt", startSeatbelt],
  ["portable", startPortable],
]);
const FOR_ONE_USER = new Set(["landlock", "portable"]);

/**
 * The strongest backend that passes the probes here, or the one that `JURY_SANDBOX` names. It never
 * rejects for want of one: each run is then a fault that gives the remedy.
 */
export async function openSandbox(options: SandboxOptions): Promise<LocalBackend> {
  const named = process.env.JURY_SANDBOX;
  const order = process.platform === "darwin" ? ["seatbelt"] : ["bubblewrap", "landlock"];
  const reasons: string[] = [];
  for (const name of named ? [named] : [...order, "portable"]) {
    try {
      const backend = await startProbed(name, options);
      if (name !== order[0]) {
        backend.stronger =
          reasons.join(" ") || "JURY_SANDBOX chose it. Unset that and start again.";
      }
      return backend;
    } catch (error) {
      if (!(error instanceof SandboxFault)) throw error;
      reasons.push(error.message);
    }
  }
  return unusable(new SandboxFault([...new Set(reasons)].join(" ")));
}

async function startProbed(name: string, options: SandboxOptions): Promise<LocalBackend> {
  const start = BACKENDS.get(name);
  if (!start) {
    const names = [...BACKENDS.keys()].join(", ");
    throw new SandboxFault(`JURY_SANDBOX is "${name}". Unset it, or use one of ${names}.`);
  }
  if (options.shared && FOR_ONE_USER.has(name)) {
    throw new SandboxFault(
      `The ${name} sandbox stops accidents but not every attack, so a server that listens beyond ` +
        "this machine does not use it. Leave out --host, or get a stronger sandbox.",
    );
  }
  const backend = await start(options);
  try {
    const failed = (await probeLocally(backend, probeWalls)).find(({ held }) => !held);
    if (!failed) return backend;
    throw new SandboxFault(`The ${name} sandbox failed "${failed.name}". ${failed.detail}.`);
  } catch (error) {
    await backend.close();
    throw error;
  }
}
