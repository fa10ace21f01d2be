import { existsSync } from "node:fs";
import { SandboxFault } from "../../sandbox/contract.ts";
import { type Guard, startCopying } from "./copying.ts";
import type { LocalBackend } from "./local-backend.ts";
import { findTools } from "./toolchain.ts";

const GAPS = [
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
  "/private/var/select",
  "/private/etc/ssl",
  "/dev",
  ...["/opt/homebrew", "/usr/local"].flatMap((prefix) =>
    ["Cellar", "opt", "lib", "etc/openssl@3/openssl.cnf"].map((part) => `${prefix}/${part}`),
  ),
];

/**
 * The profile is sandbox-runtime's. Left to itself that allows every read, so all is denied first.
 * Its public manager would start proxies, which a run with no network has no use for.
 */
export async function seatbeltGuard(): Promise<Guard> {
  const { wrapCommandWithSandboxMacOS } = await import(
    "@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js"
  );
  return {
    about: { backend: "seatbelt", gaps: GAPS, untried: true },
    closesPorts: false,
    wrap({ read, write, network = false }, argv) {
      const wrapped = wrapCommandWithSandboxMacOS({
        command: 'exec "$@"',
        binShell: "sh",
        needsNetworkRestriction: !network,
        // Go checks certificates through a system service.
        enableWeakerNetworkIsolation: network,
        allowGitConfig: true,
        readConfig: { denyOnly: ["/"], literalAllowWithinDeny: [...SYSTEM, ...read, ...write] },
        writeConfig: {
          allowOnly: ["/dev/null", "/dev/zero", "/dev/fd"],
          literalAllowOnly: write,
          denyWithinAllow: [],
        },
      });
      // The words pass through both shells as arguments, so none is ever read as syntax.
      return ["/bin/sh", "-c", `exec ${wrapped} sh "$@"`, "sh", ...argv];
    },
  };
}

/** macOS's own sandbox, around the supervisor and all that it starts. */
export async function startSeatbelt({ dataDir }: { dataDir: string }): Promise<LocalBackend> {
  if (!existsSync("/usr/bin/sandbox-exec")) {
    throw new SandboxFault("Seatbelt is part of macOS, and this system has no `sandbox-exec`.");
  }
  return startCopying(dataDir, await findTools(), await seatbeltGuard());
}
