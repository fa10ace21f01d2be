import { createRemoteJWKSet, errors, type JWTVerifyGetKey, jwtVerify } from "jose";
import { z } from "zod";
import { hashText } from "../../core/hash.ts";
import type { ServerSettings } from "../../config/variables.ts";
import type { Caller } from "./caller.ts";

/** A person has an email address, and a service token a name. */
const Claims = z.object({
  exp: z.number(),
  email: z.string().includes("@").optional(),
  common_name: z.string().min(1).optional(),
});

const keySets = new Map<string, JWTVerifyGetKey>();

/** Who Cloudflare Access says this is. Undefined unless it signed the token for this application. */
export async function accessCaller(
  settings: ServerSettings,
  token: string,
): Promise<Caller | undefined> {
  const { JURY_ACCESS_URL, JURY_ACCESS_AUD: audience, JURY_OPERATORS } = settings;
  if (!JURY_ACCESS_URL || !audience) return undefined;
  const issuer = new URL(JURY_ACCESS_URL).origin;
  const keys = keySets.get(issuer) ?? createRemoteJWKSet(new URL("/cdn-cgi/access/certs", issuer));
  keySets.set(issuer, keys);

  const options = { issuer, audience, algorithms: ["RS256"] };
  const verified = await jwtVerify(token, keys, options).catch((error: unknown) => {
    if (isAboutTheToken(error)) return undefined;
    throw error;
  });
  const claims = Claims.safeParse(verified?.payload).data;
  const name = claims?.email ?? (claims?.common_name && `${claims.common_name}@service`);
  if (!claims || !name) return undefined;
  return {
    owner: ownerNamed(name),
    scopes: ["read", "write", "manage", ...(isOperator(name, JURY_OPERATORS) ? OPERATE : [])],
    via: "access",
    keyId: null,
    pass: `access_${hashText(token).slice(0, 20)}`,
    until: claims.exp * 1000,
  };
}

const OPERATE = ["operate"] as const;

/** A key set that cannot be fetched is the server's trouble, and is not answered as a bad token. */
function isAboutTheToken(error: unknown): boolean {
  return error instanceof errors.JOSEError && /^ERR_(JWT|JWS|JOSE_[AN]|JWKS_NO)/.test(error.code);
}

function isOperator(name: string, operators: string[]): boolean {
  return operators.map(ownerNamed).includes(ownerNamed(name));
}

/** Only ASCII is folded, since Unicode's folding would give two addresses one name. */
function ownerNamed(name: string): string {
  return encodeURIComponent(name).replaceAll("%40", "@").replaceAll("%2B", "+").toLowerCase();
}
