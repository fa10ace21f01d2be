import { globSync, readFileSync, readlinkSync } from "node:fs";
import { basename, dirname } from "node:path";

const LISTENING = "0A";

/** A process can end, or be another user's, at any point of the search. */
function orEmpty(read: () => string): string {
  try {
    return read();
  } catch {
    return "";
  }
}

/**
 * The TCP ports of this server, and of any other Code Jury on the machine. The API on a laptop asks
 * for no key, and Miniflare has ports of its own that serve the data folder.
 */
export function ownPorts(): number[] {
  const workers = globSync("/proc/[0-9]*/comm")
    .filter((path) => orEmpty(() => readFileSync(path, "utf8")) === "workerd\n")
    .map((path) => basename(dirname(path)));
  const launchers = workers.map(
    (pid) =>
      /^PPid:\s*(\d+)/m.exec(orEmpty(() => readFileSync(`/proc/${pid}/status`, "utf8")))?.[1],
  );
  const descriptors = [process.pid, ...workers, ...launchers].flatMap((pid) =>
    globSync(`/proc/${pid}/fd/*`),
  );
  const sockets = new Set(descriptors.map((path) => orEmpty(() => readlinkSync(path))));
  return ["tcp", "tcp6"]
    .flatMap((table) => orEmpty(() => readFileSync(`/proc/net/${table}`, "utf8")).split("\n"))
    .map((row) => row.trim().split(/\s+/))
    .filter((row) => row[3] === LISTENING && sockets.has(`socket:[${row[9]}]`))
    .map(([, address = ""]) => Number.parseInt(address.slice(-4), 16));
}
