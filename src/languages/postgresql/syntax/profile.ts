import type { Profile } from "../../profile.ts";
import { sql } from "../../sql/syntax/profile.ts";

export const postgresql: Profile = {
  ...sql,
  name: "postgresql",
  title: "PostgreSQL",
  aliases: ["postgres", "psql", "pgsql", "plpgsql"],
  // It is told from SQLite only once the language is known to be SQL.
  mentions: undefined,
  signs: undefined,
  isSuggestedBy: undefined,
  dialect: {
    said: /\bpostgres|\bpsql\b/i,
    shown:
      /\bdistinct on\b|[\w)']::\w|\b(?:ilike|jsonb|timestamptz|date_trunc|array_agg|lateral)\b|\binterval '|\bserial primary/i,
  },
};
