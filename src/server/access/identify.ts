import { Scope, type Session } from "../../core/api/access.ts";
import type { Env } from "../env.ts";
import { findKey, findSession, type StoredKey } from "../storage/keys.ts";
import { accessCaller } from "./access-token.ts";
import { isLaptop, LOCAL_OWNER, settingsOf } from "../../config/mode.ts";

export interface Caller extends NonNullable<Session["user"]> {
  /** Names the key, session or Access token in logs and on sockets, where it must not appear. */
  pass: string;
  /** When that expires. */
  until: number | null;
}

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
export async function identify(env: Env, given: Credentials): Promise<Caller | undefined> {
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
