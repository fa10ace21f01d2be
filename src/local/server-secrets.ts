import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hashText } from "../core/hash.ts";
import { newKey, newToken } from "../ids.ts";

export interface ServerSecrets {
  /** For the Worker. */
  variables: Record<string, string>;
  /** The operator's key, when this start made one. Only its hash is kept, so show it now. */
  operatorKey?: string;
}

function kept(path: string): string | undefined {
  return (existsSync(path) && readFileSync(path, "utf8").trim()) || undefined;
}

function keep(path: string, value: string): string {
  writeFileSync(`${path}.new`, `${value}\n`, { mode: 0o600, flush: true });
  renameSync(`${path}.new`, path);
  return value;
}

/**
 * Reads or makes a data folder's secrets. They lie beside its state and not in it, so that a copy
 * of the state gives no provider's key away.
 */
export function serverSecrets(
  folder: string,
  options: { team: boolean; newKey?: boolean },
): ServerSecrets {
  const secretPath = join(folder, "secret");
  const JURY_SECRET = process.env.JURY_SECRET || kept(secretPath) || keep(secretPath, newToken());
  if (!options.team) return { variables: { JURY_SECRET } };

  const hashPath = join(folder, "operator-key.sha256");
  const variables = { JURY_SECRET, JURY_TEAM: "true" };
  const hash = options.newKey ? undefined : kept(hashPath);
  if (hash) return { variables: { ...variables, JURY_OPERATOR_KEY_HASH: hash } };
  const operatorKey = newKey();
  const JURY_OPERATOR_KEY_HASH = keep(hashPath, hashText(operatorKey));
  return { variables: { ...variables, JURY_OPERATOR_KEY_HASH }, operatorKey };
}
