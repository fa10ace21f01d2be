import { realpathSync } from "node:fs";
import { dirname } from "node:path";
import { SandboxFault } from "../../sandbox/contract.ts";
import { NO_PROJECTS_GAP, runInFolder, unpackPlainFiles } from "./folder-run.ts";
import { LayerStore } from "./layer-store.ts";
import { ConfinedBackend, type LocalBackend } from "./local-backend.ts";
import { SUPERVISOR_SOURCE } from "./supervise.ts";
import { findProgram, findTools, supervisingPython } from "./toolchain.ts";

const GAPS = [
  NO_PROJECTS_GAP,
  "Code has no loopback of its own, so it cannot start a server.",
  "The number of processes is not capped, and one that leaves its parent can outlive its run.",
];

/** The system's programs and libraries, and Homebrew's, without the data that lies beside them. */
const SYSTEM = [
  "/bin",
  "/usr/bin",
  "/usr/lib",
  "/usr/libexec",
  "/usr/share",
  "/System/Library",
  "/System/Volumes/Preboot/Cryptexes",
  "/Library/Apple",
  "/Library/Frameworks",
  "/Library/Developer",
  "/Applications/Xcode.app",
  "/private/var/db/timezone",
  ...["/opt/homebrew", "/usr/local"].flatMap((prefix) =>
    ["Cellar", "opt", "lib", "etc/openssl@3/openssl.cnf"].map((part) => `${prefix}/${part}`),
  ),
];

/** Paths reach it as parameters, so none is ever read as a rule. */
function profile(readable: number): string {
  const paths = Array.from({ length: readable }, (_, index) => `(subpath (param "READ${index}"))`);
  return `(version 1)
    (deny default)
    (allow process-exec process-fork file-read-metadata)
    (allow signal process-info* (target same-sandbox))
    (allow process-info-listpids ipc-posix-sem)
    (allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.cpu.")
      (sysctl-name-prefix "kern.os") (sysctl-name "kern.version" "kern.hostname" "kern.argmax"
        "kern.maxfilesperproc" "kern.usrstack64" "kern.boottime" "vm.loadavg"))
    (allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
    (allow file-read* file-map-executable (literal "/" "/dev/random" "/dev/urandom") ${paths.join(" ")})
    (allow file-read* file-write* file-map-executable (subpath (param "FOLDER")))
    (allow file-read* file-write-data (literal "/dev/null" "/dev/zero") (subpath "/dev/fd"))`;
}

/** macOS's own sandbox, around the supervisor and all that it starts. */
export async function startSeatbelt({ dataDir }: { dataDir: string }): Promise<LocalBackend> {
  const sandboxExec = findProgram("sandbox-exec");
  if (!sandboxExec) {
    throw new SandboxFault("Seatbelt is part of macOS, and `sandbox-exec` is not on the PATH.");
  }
  const tools = await findTools();
  const python = supervisingPython(tools);
  const programs = tools.flatMap((tool) => Object.values(tool.programs));
  const path = [...new Set(programs.map(dirname)), "/usr/bin", "/bin"].join(":");
  const always = [...SYSTEM, SUPERVISOR_SOURCE, ...tools.flatMap((tool) => tool.paths)];

  return new ConfinedBackend({
    about: { backend: "seatbelt", gaps: GAPS, untried: true },
    tools,
    layers: await LayerStore.open(dataDir, "plain files", unpackPlainFiles),
    run: (run) =>
      runInFolder(run, (folder) => {
        const readable = [...always, ...run.layerFolders.map((layer) => realpathSync(layer))];
        const parameters = [`FOLDER=${folder}`, ...readable.map((each, at) => `READ${at}=${each}`)];
        const options = parameters.flatMap((parameter) => ["-D", parameter]);
        return { launch: [sandboxExec, ...options, "-p", profile(readable.length), python], path };
      }),
  });
}
