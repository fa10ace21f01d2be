import { orchestratorOf, type QueueEnv } from "../../checks/queue/addresses.ts";
import { counted } from "../../core/present/text.ts";
import { type JuryEnv, juryOf } from "../../jury/addresses.ts";
import type { Reached } from "./limits.ts";

/** Far longer than a request takes to hand its work over. It only frees what a crash left. */
const CLAIM_MS = 5 * 60_000;
const RETRY_SECONDS = 10;

export async function openTaskCount(env: QueueEnv, owner: string): Promise<number> {
  const unfinished = await (await orchestratorOf(env, owner)).recent(0);
  return unfinished.filter(({ ticket }) => ticket.isTask).length;
}

/**
 * Counts one owner's cases and tasks under way. A request claims its quota before its work
 * exists and settles afterwards, so that requests that come together cannot all pass.
 */
export class Quota {
  readonly #env: JuryEnv & QueueEnv;
  readonly #kv: SyncKvStorage;
  readonly #claims = new Map<string, { caseId?: string; tasks: number; at: number }>();

  constructor(env: JuryEnv & QueueEnv, kv: SyncKvStorage) {
    this.#env = env;
    this.#kv = kv;
  }

  async claimCase(claim: string, caseId: string, limit: number): Promise<Reached | undefined> {
    const isFull = (): boolean => this.#cases().filter(([id]) => id !== caseId).length >= limit;
    if (isFull()) await this.#freeEndedCases();
    if (isFull()) return tooMany("too_many_cases", counted(limit, "case"));
    this.#kv.put(`case:${caseId}`, claim);
    this.#claims.set(claim, { caseId, tasks: 0, at: Date.now() });
    return undefined;
  }

  async claimTasks(
    claim: string,
    owner: string,
    tasks: number,
    limit: number,
  ): Promise<Reached | undefined> {
    this.#claims.set(claim, { tasks, at: Date.now() });
    const claimed = this.#liveClaims().reduce((sum, other) => sum + other.tasks, 0);
    if (claimed + (await openTaskCount(this.#env, owner)) <= limit) return undefined;
    return tooMany("too_many_tasks", counted(limit, "task"));
  }

  settle(claim: string): void {
    this.#claims.delete(claim);
  }

  #cases(): [caseId: string, claim: string][] {
    const held = [...this.#kv.list<string>({ prefix: "case:" })];
    return held.map(([key, claim]) => [key.slice("case:".length), claim]);
  }

  #liveClaims(): { caseId?: string; tasks: number }[] {
    return [...this.#claims.values()].filter(({ at }) => Date.now() - at < CLAIM_MS);
  }

  /** Asks the Juries themselves, since the history hears of a verdict a moment after the user. */
  async #freeEndedCases(): Promise<void> {
    const arriving = new Set(this.#liveClaims().map(({ caseId }) => caseId));
    const free = async ([id, claim]: [string, string]): Promise<void> => {
      const jury = await juryOf(this.#env, id);
      const isOpen = (await jury.ownerOf()) !== null && (await jury.view()).status === "open";
      if (!isOpen && this.#kv.get(`case:${id}`) === claim) this.#kv.delete(`case:${id}`);
    };
    await Promise.all(
      this.#cases()
        .filter(([id]) => !arriving.has(id))
        .map(free),
    );
  }
}

function tooMany(code: Reached["code"], amount: string): Reached {
  return {
    code,
    message: `This server runs ${amount} at once for you.`,
    remedy: "Wait for some to finish, or send fewer.",
    retryAfterSeconds: RETRY_SECONDS,
  };
}
