import { globSync, statSync } from "node:fs";
import { release } from "node:os";
import { SandboxFault } from "../../sandbox/contract.ts";
import { startCopying } from "./copying.ts";
import { SYSTEM, SYSTEM_SETTINGS } from "./jail.ts";
import type { LocalBackend } from "./local-backend.ts";
import { SUPERVISOR_SOURCE } from "./supervise.ts";
import { ask, findTools, supervisingPython } from "./toolchain.ts";

/** The versions of Landlock that first let a file change folders, and that first guard signals. */
const VERSION = { least: 2, withSignals: 6 };

const GAPS = [
  "Code gets no socket, terminal, shared memory or fixed path such as /tmp/x, so a test that needs one is reported as not run.",
  "Code cannot read or write your files, but can change the mode or the time of one whose path it knows.",
  "The number of processes is not capped, though their memory is.",
];
const SIGNAL_GAP = "Before Linux 6.12, code can signal your other processes.";

const SETTINGS_FOLDERS =
  "/etc/{fonts,python3*,ssl/openssl.cnf,pki/tls/openssl.cnf,crypto-policies}";
/** Anyone on the machine may read these, and still they can hold a registry's or a proxy's password. */
const WITH_PASSWORDS = /(pip\.conf|rc|environment|gitconfig|\.env|fstab|crontab)$/;
const KERNEL = [
  "/proc",
  "/sys/devices/system/cpu",
  "/sys/fs/cgroup",
  "/dev/random",
  "/dev/urandom",
];
const SINKS = ["/dev/null", "/dev/zero", "/dev/full"];

/** A program that finds a settings file and may not read it often fails, where it would do without one. */
function openSettings(): string[] {
  const files = globSync("/etc/*").filter((path) => {
    const found = statSync(path, { throwIfNoEntry: false });
    return found?.isFile() && (found.mode & 0o004) !== 0 && !WITH_PASSWORDS.test(path);
  });
  return [...files, ...globSync(SETTINGS_FOLDERS)];
}

/** For where bubblewrap may not make its namespaces, as on Ubuntu 24.04 and in Docker. */
export async function startLandlock({ dataDir }: { dataDir: string }): Promise<LocalBackend> {
  const tools = await findTools();
  const python = supervisingPython(tools);
  const program = ["-BIS", `${SUPERVISOR_SOURCE}/landlock.py`];
  const version = Number((await ask(python, program))[0] ?? 0);
  if (version < VERSION.least) {
    throw new SandboxFault(
      `Landlock needs Linux 5.19 or newer with it switched on, and this kernel, ${release()}, does not offer it.`,
    );
  }
  const system = [...SYSTEM, ...SYSTEM_SETTINGS, ...openSettings(), ...KERNEL];
  const gaps = version < VERSION.withSignals ? [...GAPS, SIGNAL_GAP] : GAPS;
  return startCopying(dataDir, tools, {
    about: { backend: "landlock", gaps },
    closesPorts: true,
    wrap(grant, argv) {
      const whole = {
        ...grant,
        read: [...system, ...grant.read],
        write: [...SINKS, ...grant.write],
      };
      return [python, ...program, JSON.stringify(whole), ...argv];
    },
  });
}
