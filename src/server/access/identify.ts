import { Scope } from "../../core/api/access.ts";
import type { DatabaseEnv } from "../storage/database.ts";
import { findKey, findSession, type StoredKey } from "../storage/keys.ts";
import { accessCaller } from "./access-token.ts";
import { isLaptop, LOCAL_OWNER, settingsOf } from "../../config/mode.ts";
import type { Caller } from "./caller.ts";

export interface Credentials {
  key?: string;
  accessToken?: string;
  session?: string;
}

const LOCAL_CALLER: Caller = {
  owner: LOCAL_OWNER,
  scopes: Scope.options,
  via: "loopback",
  keyId: null,
  pass: "loopback",
  until: null,
};

/** A key that is given decides alone: a wrong one never falls back on a browser's cookie. */
export async function identify(env: DatabaseEnv, given: Credentials): Promise<Caller | undefined> {
  if (isLaptop(env)) return LOCAL_CALLER;
  if (given.key !== undefined) {
    const key = await findKey(env, given.key);
    return key && callerWith(key);
  }
  const session = given.session && (await findSession(env, given.session));
  if (session) {
    return { ...callerWith(session.key), via: "session", pass: session.id, until: session.until };
  }
  return given.accessToken ? accessCaller(settingsOf(env), given.accessToken) : undefined;
}

function callerWith({ id, owner, scopes, expiresAt }: StoredKey): Caller {
  return { owner, scopes, via: "key", keyId: id, pass: id, until: expiresAt };
}
