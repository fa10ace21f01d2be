// How the Worker reaches other computers. workerd knows nothing of a proxy or a company's
// certificate, so on a laptop or a team's server the Node host makes the request for it.
import type { Config } from "./variables.ts";

/** Carries the request's method, address and headers, as JSON in a URI component. */
export const RELAYED = "x-jury-relayed";
/** Carries the reason why the host got no answer. */
export const UNREACHED = "x-jury-unreached";

export interface Relayed {
  method: string;
  url: string;
  headers: Record<string, string>;
}

const PLAIN_LOOPBACK = /^http:\/\/(localhost|127\.0\.0\.1|\[::1\])[:/]/;

let host: Config = {};

export function relayThrough(env: Config): void {
  host = env;
}

/** A redirect is not followed, since it would carry a key to an address that nobody gave it for. */
export const fetchOutside: typeof fetch = async (address, init) => {
  const request = new Request(address, { ...init, redirect: "manual" });
  const { method, url } = request;
  if (!host.JURY_HOST_URL || PLAIN_LOOPBACK.test(url))
    return fetch(address, { ...init, redirect: "manual" });

  const relayed: Relayed = { method, url, headers: Object.fromEntries(request.headers) };
  const response = await fetch(`${host.JURY_HOST_URL}/relay`, {
    method: "POST",
    headers: {
      authorization: `Bearer ${host.JURY_HOST_SECRET}`,
      [RELAYED]: encodeURIComponent(JSON.stringify(relayed)),
    },
    body: init?.body,
    signal: init?.signal,
    redirect: "manual",
  });
  const cause = response.headers.get(UNREACHED);
  if (cause === null) return response;
  throw new Unreached(decodeURIComponent(cause));
};

export class Unreached extends Error {
  constructor(cause: string) {
    super(`fetch failed: ${cause}`);
  }
}

/** What to do about a failed connection, by its error's words. */
export function networkRemedy(words: string): string | undefined {
  if (/wrong version number|packet length too long/i.test(words))
    return "That server does not speak HTTPS. Begin its address with http://.";
  if (/\b407\b/.test(words))
    return "The proxy wants a user and a password. Give them as HTTPS_PROXY=http://USER:PASSWORD@HOST:PORT, and start Code Jury again.";
  if (/certificate|self.signed/i.test(words)) {
    return "If your company has its own certificate, name its file in NODE_EXTRA_CA_CERTS and start Code Jury again.";
  }
  return /proxy/i.test(words)
    ? "Check HTTPS_PROXY and NO_PROXY, and start Code Jury again."
    : undefined;
}
