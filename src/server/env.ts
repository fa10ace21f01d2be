import type { QueueEnv } from "../checks/queue/addresses.ts";
import type { JuryEnv } from "../jury/addresses.ts";
import type { ModelEnv } from "../models/language-model.ts";
import type { MirrorEnv } from "../projects/mirror.ts";
import type { AccountEnv } from "./access/account.ts";
import type { MonitorEnv } from "./operations/owners.ts";
import type { DatabaseEnv } from "./storage/database.ts";

/** The bindings of wrangler.jsonc, and the settings. Only routes, agents and the Worker take all. */
export interface Env
  extends AccountEnv,
    DatabaseEnv,
    JuryEnv,
    MirrorEnv,
    ModelEnv,
    MonitorEnv,
    QueueEnv {
  ASSETS: Fetcher;
}
