import { z } from "zod";

const TEN_YEARS_IN_SECONDS = 10 * 365 * 24 * 60 * 60;

/**
 * `read` sees the owner's cases and figures, `write` files, steers, shares and deletes, `manage`
 * changes the owner's settings and keys, and `operate` reaches the whole server's. None implies another.
 */
export const Scope = z.enum(["read", "write", "manage", "operate"]);
export type Scope = z.infer<typeof Scope>;

/** It starts the paths of stored files, so it holds no slash. */
const OwnerName = z
  .string()
  .trim()
  .toLowerCase()
  .regex(
    /^[a-z0-9][a-z0-9._@+%-]{0,199}$/,
    "write a short name with no spaces, such as ana or ana.lima, or an email address",
  );

/** The answer to `GET` and `POST /api/session`. */
export const Session = z.object({
  /** False on your own computer, where there is one user and no sign-in. */
  signInRequired: z.boolean(),
  /** Null for nobody. */
  user: z
    .object({
      owner: z.string(),
      scopes: z.array(Scope),
      /** Only a `session` can be ended here, by `DELETE /api/session`. */
      via: z.enum(["loopback", "key", "session", "access"]),
      keyId: z.string().nullable(),
    })
    .nullable(),
});
export type Session = z.infer<typeof Session>;

/** The body of `POST /api/session`, which trades a key for a cookie. */
export const SignIn = z.object({ key: z.string().trim().min(1).max(200) });
export type SignIn = z.infer<typeof SignIn>;

/** The body of `POST /api/keys`. A key gets no scope that its maker lacks. */
export const KeyRequest = z.strictObject({
  name: z.string().trim().min(1).max(100),
  /** Whose cases it opens. Without one it is a new person's. Only an operator may name anyone else. */
  owner: OwnerName.optional(),
  scopes: z.array(Scope).min(1).max(20).default(["read", "write", "manage"]),
  expiresInSeconds: z.number().positive().max(TEN_YEARS_IN_SECONDS).nullish(),
});
export type KeyRequest = z.input<typeof KeyRequest>;

/** Times are in milliseconds since 1970. */
export const KeySummary = z.object({
  id: z.string(),
  name: z.string(),
  owner: z.string(),
  scopes: z.array(Scope),
  createdAt: z.number(),
  expiresAt: z.number().nullable(),
  /** To the minute. */
  lastUsedAt: z.number().nullable(),
});
export type KeySummary = z.infer<typeof KeySummary>;

/** The answer to `POST /api/keys`, and the only time that `key` is shown. */
export const NewKey = KeySummary.extend({
  key: z.string(),
  /** False if the server knew the owner already, so that the key opens what they have. */
  isNewOwner: z.boolean(),
});
export type NewKey = z.infer<typeof NewKey>;

/** The answer to `GET /api/keys`: those that still work, newest first. */
export const KeyList = z.object({
  keys: z.array(
    KeySummary.extend({
      /** The id of the key that made it, if one did and the audit log still says so. */
      madeWith: z.string().nullable().default(null),
    }),
  ),
});
export type KeyList = z.infer<typeof KeyList>;

/** `?all=true` asks about every owner, and needs the scope `operate`. */
export const AllQuery = z.object({ all: z.stringbool().default(false) });

export const AuditQuery = AllQuery.extend({
  /** False leaves out the sandbox's runs, which are most of the entries. */
  runs: z.stringbool().default(true),
  limit: z.coerce.number().int().min(1).max(500).default(100),
  /** The `next` of the page before. */
  cursor: z.string().regex(/^\d+$/, "expected the `next` value of the page before").optional(),
});
export type AuditQuery = z.infer<typeof AuditQuery>;

export const AuditEntry = z.object({
  at: z.number(),
  owner: z.string(),
  /** Such as `case.filed` or `key.revoked`. */
  action: z.string(),
  /** An id, never a token or a key. */
  subject: z.string(),
  /** Who did it, and with what: `ana (key_…)`. Null for what the server did unasked. */
  actor: z.string().nullable(),
  /** The names of the keys whose ids are in `subject` and `actor`, revoked ones too. */
  keyNames: z.record(z.string(), z.string()),
});
export type AuditEntry = z.infer<typeof AuditEntry>;

/** The answer to `GET /api/audit`, newest first. */
export const AuditPage = z.object({ entries: z.array(AuditEntry), next: z.string().nullable() });
export type AuditPage = z.infer<typeof AuditPage>;
