import type { Config } from "../../config/variables.ts";
import type { Reached } from "./limits.ts";
import type { Watch } from "./open-sockets.ts";
import type { Spend } from "./spend-log.ts";

/** What agents/account.ts answers. */
export interface AccountObject {
  request(bucket: string, perMinute: number): Reached | undefined;
  /** Whether a key or an Access token comes for the first time in a day, which counts as a sign-in. */
  isFirstUseToday(pass: string): boolean;
  claimCase(claim: string, caseId: string): Promise<Reached | undefined>;
  claimTasks(claim: string, owner: string, count: number): Promise<Reached | undefined>;
  settle(claim: string): void;
  charge(spend: Spend): void;
  overspent(): Reached | undefined;
  spentToday(): Spend;
  spentSince(time: number): (Spend & { at: number })[];
  watch(watch: Watch): Promise<void>;
  endSockets(keyOrSessionId: string): Promise<void>;
}

export interface AccountEnv extends Config {
  ACCOUNT: DurableObjectNamespace<Rpc.DurableObjectBranded & AccountObject>;
}

export function accountOf(
  env: AccountEnv,
  owner: string,
): ReturnType<AccountEnv["ACCOUNT"]["getByName"]> {
  return env.ACCOUNT.getByName(owner);
}
