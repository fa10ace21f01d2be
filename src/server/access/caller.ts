import type { Session } from "../../core/api/access.ts";

export interface Caller extends NonNullable<Session["user"]> {
  /** Names the key, session or Access token in logs and on sockets, where it must not appear. */
  pass: string;
  /** When that expires. */
  until: number | null;
}
