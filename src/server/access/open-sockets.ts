import { orchestratorOf, type QueueEnv } from "../../checks/queue/addresses.ts";
import { type JuryEnv, juryOf } from "../../jury/addresses.ts";

const MOST_KEPT = 500;

export type Watch = {
  owner: string;
  pass: string;
  keyId: string | null;
  /** Empty for the owner's tasks. */
  caseId: string;
  until: number | null;
};

/** Where each of an owner's keys and sessions has opened sockets, so that they can end with it. */
export class OpenSockets {
  readonly #env: JuryEnv & QueueEnv;
  readonly #storage: DurableObjectStorage;

  constructor(env: JuryEnv & QueueEnv, storage: DurableObjectStorage) {
    this.#env = env;
    this.#storage = storage;
    storage.sql.exec(`CREATE TABLE IF NOT EXISTS sockets_v1 (
      owner TEXT, pass TEXT, keyId TEXT, caseId TEXT, until INTEGER, UNIQUE (pass, caseId))`);
  }

  async add({ owner, pass, keyId, caseId, until }: Watch): Promise<void> {
    const insert = "INSERT OR REPLACE INTO sockets_v1 VALUES (?, ?, ?, ?, ?)";
    this.#storage.sql.exec(insert, owner, pass, keyId, caseId, until);
    const newest = "SELECT rowid FROM sockets_v1 ORDER BY rowid DESC LIMIT ?";
    await this.#close(`rowid NOT IN (${newest})`, MOST_KEPT);
  }

  /** By a key's id, which takes its sessions along, or by a session's. */
  end(id: string): Promise<void> {
    return this.#close("?1 IN (pass, keyId)", id);
  }

  endExpired(): Promise<void> {
    return this.#close("until <= ?", Date.now());
  }

  async #close(condition: string, value: string | number): Promise<void> {
    const { sql } = this.#storage;
    const ended = sql.exec<Watch>(`SELECT * FROM sockets_v1 WHERE ${condition}`, value).toArray();
    for (const { owner, pass, caseId } of ended) {
      if (caseId) await (await juryOf(this.#env, caseId)).dismissViewers(pass);
      else await (await orchestratorOf(this.#env, owner)).dismiss(pass);
      sql.exec("DELETE FROM sockets_v1 WHERE pass = ? AND caseId = ?", pass, caseId);
    }
    const { next } = sql
      .exec<{ next: number | null }>("SELECT min(until) AS next FROM sockets_v1")
      .one();
    if (next !== null) await this.#storage.setAlarm(next);
  }
}
