import type { ChildProcess } from "node:child_process";
import type { Socket } from "node:net";
import type { CommandResult } from "../../sandbox/contract.ts";
import type { Jail } from "./jail.ts";
import { type CommandRun, startJail, supervise } from "./supervise.ts";

const MOST_SPARES = 4;

/** Jails that are started ahead, for commands with no layer and no network. Each serves one run. */
export class SpareJails {
  readonly #jail: Jail;
  readonly #waiting = new Set<ChildProcess>();
  #closed = false;

  constructor(jail: Jail) {
    this.#jail = jail;
  }

  async run(run: CommandRun): Promise<CommandResult> {
    if (run.layerFolders.length > 0 || run.install) return supervise(this.#jail, run);
    const [spare] = this.#waiting;
    if (spare) {
      this.#waiting.delete(spare);
      keepHostAlive(spare, true);
    }
    try {
      return await supervise(this.#jail, run, spare);
    } finally {
      // Only now, so that the spare takes no core from this run or from its answer.
      setTimeout(() => this.#add()).unref();
    }
  }

  close(): void {
    this.#closed = true;
    for (const spare of this.#waiting) spare.stdin?.destroy();
    this.#waiting.clear();
  }

  #add(): void {
    if (this.#closed || this.#waiting.size >= MOST_SPARES) return;
    const spare = startJail(this.#jail, []);
    const drop = (): boolean => this.#waiting.delete(spare);
    this.#waiting.add(spare.on("error", drop).on("exit", drop));
    keepHostAlive(spare, false);
  }
}

function keepHostAlive(child: ChildProcess, keeps: boolean): void {
  for (const handle of [child, ...(child.stdio as (Socket | null)[])]) {
    handle?.[keeps ? "ref" : "unref"]();
  }
}
