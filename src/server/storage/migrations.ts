/** The statements of each version of the database, from 1. Add versions; never change one. */
export const MIGRATIONS: string[][] = [
  [
    // A deleted case keeps its row without its words, so that its spend still counts
    // and a late note cannot bring it back. The search columns are folded to lower case in our
    // code, since SQLite folds only ASCII.
    `CREATE TABLE cases (
      position INTEGER PRIMARY KEY AUTOINCREMENT,
      id TEXT NOT NULL UNIQUE,
      owner TEXT NOT NULL,
      thread_id TEXT NOT NULL,
      parent_id TEXT,
      project_id TEXT,
      title TEXT NOT NULL,
      chosen_title TEXT,
      search_title TEXT NOT NULL DEFAULT '',
      search_text TEXT NOT NULL DEFAULT '',
      kind TEXT NOT NULL,
      status TEXT NOT NULL,
      outcome TEXT,
      model_calls INTEGER NOT NULL,
      input_tokens INTEGER NOT NULL,
      output_tokens INTEGER NOT NULL,
      cost_usd REAL,
      ms INTEGER NOT NULL,
      created_at INTEGER NOT NULL,
      updated_at INTEGER NOT NULL,
      deleted INTEGER NOT NULL DEFAULT 0
    )`,
    "CREATE INDEX cases_by_owner ON cases (owner, position)",
    "CREATE INDEX cases_by_thread ON cases (thread_id, position)",
    "CREATE INDEX open_cases ON cases (owner) WHERE status = 'open' AND NOT deleted",
    `CREATE TABLE shares (
      id TEXT PRIMARY KEY,
      token TEXT NOT NULL UNIQUE,
      owner TEXT NOT NULL,
      case_id TEXT NOT NULL,
      created_at INTEGER NOT NULL,
      expires_at INTEGER
    )`,
    "CREATE INDEX shares_by_case ON shares (owner, case_id)",
    `CREATE TABLE audit_log (
      at INTEGER NOT NULL,
      owner TEXT NOT NULL,
      action TEXT NOT NULL,
      subject TEXT NOT NULL
    )`,
    "CREATE INDEX audit_log_by_owner ON audit_log (owner, at)",
    "CREATE TABLE settings (owner TEXT PRIMARY KEY, value TEXT NOT NULL)",
  ],
  [
    // A revoked key keeps its row, so that the operator's first one cannot come back.
    `CREATE TABLE keys (
      id TEXT PRIMARY KEY,
      hash TEXT NOT NULL UNIQUE,
      name TEXT NOT NULL,
      owner TEXT NOT NULL,
      scopes TEXT NOT NULL,
      created_at INTEGER NOT NULL,
      expires_at INTEGER,
      last_used_at INTEGER,
      first INTEGER NOT NULL,
      revoked INTEGER NOT NULL DEFAULT 0
    )`,
    "CREATE INDEX keys_by_owner ON keys (owner)",
    "CREATE TABLE sessions (id TEXT PRIMARY KEY, key_id TEXT NOT NULL, expires_at INTEGER NOT NULL)",
    "CREATE TABLE owners (owner TEXT PRIMARY KEY, seen_at INTEGER NOT NULL)",
    "ALTER TABLE audit_log ADD COLUMN actor TEXT",
    "CREATE INDEX audit_log_in_order ON audit_log (owner)",
    "CREATE INDEX cases_by_change ON cases (updated_at) WHERE NOT deleted",
  ],
  ["ALTER TABLE shares ADD COLUMN with_earlier INTEGER NOT NULL DEFAULT 0"],
  ["ALTER TABLE cases ADD COLUMN language TEXT", "ALTER TABLE cases ADD COLUMN scores TEXT"],
  ["ALTER TABLE cases ADD COLUMN bytes INTEGER NOT NULL DEFAULT 0"],
  ["ALTER TABLE cases ADD COLUMN imported_at INTEGER NOT NULL DEFAULT 0"],
];
