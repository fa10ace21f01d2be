import type { KeyList } from "./access.ts";

type Keys = KeyList["keys"];

/**
 * The keys that end with the key `id`. Whoever held it may hold those that it made for the same owner,
 * and theirs in turn. The key `inUse` stays, with those that it made, so that one key can replace another.
 */
export function revokedWith(id: string, keys: Keys, inUse: string | null | undefined): Keys {
  if (id === inUse) return [];
  const { owner } = keys.find((key) => key.id === id) ?? {};
  return keys
    .filter((key) => key.madeWith === id && key.owner === owner && key.id !== inUse)
    .flatMap((key) => [key, ...revokedWith(key.id, keys, inUse)]);
}
