import type { NewKey } from "../api/access.ts";

/** Tells a key's maker whose it is, on the page and in the command, before they hand it on. */
export function whoseKey({ owner, isNewOwner, scopes }: NewKey, maker: string | undefined): string {
  const reach =
    scopes.includes("operate") && scopes.includes("manage")
      ? " With operate and manage it can make a key for anyone, you included."
      : "";
  if (owner === maker) return `It signs in as you, ${owner}: give it to nobody else.${reach}`;
  if (isNewOwner) return `It signs in as a new person, ${owner}, who has no cases yet.${reach}`;
  return `It signs in as ${owner}, who was here already: give it to nobody else.${reach}`;
}
