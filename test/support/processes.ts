import { readdirSync, readFileSync } from "node:fs";
import type { TestServer } from "./server.ts";

/** What one of a server's processes has used, from Linux's /proc. */
export interface Footprint {
  cpuMs: number;
  /** Of the children that it has waited for. */
  childrenCpuMs: number;
  memoryMb: number;
  openFiles: number;
}

const MS_A_TICK = 10;

const read = (pid: number, name: string): string => readFileSync(`/proc/${pid}/${name}`, "utf8");

export function childrenOf(pid: number): number[] {
  return (read(pid, `task/${pid}/children`).match(/\d+/g) ?? []).map(Number);
}

export function workerdOf({ process: { pid = 0 } }: TestServer): number {
  const found = childrenOf(pid).find((child) => read(child, "comm").startsWith("workerd"));
  if (!found) throw new Error("The server has no workerd.");
  return found;
}

export function footprintOf(pid: number): Footprint {
  const afterName = read(pid, "stat").split(") ")[1] ?? "";
  const [user = 0, system = 0, childUser = 0, childSystem = 0] = afterName
    .split(" ")
    .slice(11)
    .map(Number);
  return {
    cpuMs: (user + system) * MS_A_TICK,
    childrenCpuMs: (childUser + childSystem) * MS_A_TICK,
    memoryMb: Math.round(Number(/VmRSS:\s+(\d+)/.exec(read(pid, "status"))?.[1]) / 1024),
    openFiles: readdirSync(`/proc/${pid}/fd`).length,
  };
}
