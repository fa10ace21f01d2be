// The user's proxy and certificates, which Node's `fetch` does not read by itself.
import { readFileSync } from "node:fs";
import { getCACertificates } from "node:tls";

const CERTIFICATE_FILES = [
  "NODE_EXTRA_CA_CERTS",
  "SSL_CERT_FILE",
  "REQUESTS_CA_BUNDLE",
  "CURL_CA_BUNDLE",
];
const LOOPBACK = "localhost,127.0.0.1,[::1]";

export interface NetworkSettings {
  httpProxy?: string;
  httpsProxy?: string;
  noProxy: string;
  /** In PEM, by the variable that names the file. */
  certificates: Record<string, string>;
  /** Sentences on each setting that cannot be used, and is left out. */
  faults: string[];
}

export function networkSettings(env = process.env): NetworkSettings {
  const faults: string[] = [];
  const read = (name: string): string => (env[name.toLowerCase()] || env[name] || "").trim();
  const proxy = (...names: string[]): string | undefined => {
    const name = names.find(read);
    if (!name) return undefined;
    const url = URL.parse(read(name).includes("://") ? read(name) : `http://${read(name)}`);
    if (url && /^https?:$/.test(url.protocol)) return url.href;
    faults.push(
      `${name} is not used, since it is not the address of an HTTP proxy. Write it as http://HOST:PORT.`,
    );
    return undefined;
  };
  const certificates = CERTIFICATE_FILES.filter(read).flatMap((name) => {
    const text = readOrNothing(read(name));
    if (text.includes("-----BEGIN CERTIFICATE-----")) return [[name, text] as const];
    faults.push(
      `${name} is not used, since ${read(name)} is not a readable file of PEM certificates. Correct its path or its format.`,
    );
    return [];
  });
  return {
    httpProxy: proxy("HTTP_PROXY", "ALL_PROXY"),
    httpsProxy: proxy("HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY"),
    noProxy: read("NO_PROXY") === "*" ? "*" : `${read("NO_PROXY")},${LOOPBACK}`,
    certificates: Object.fromEntries(certificates),
    faults: [...new Set(faults)],
  };
}

function readOrNothing(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}

let followed: Promise<void> | undefined;

/** Makes every later `fetch` of this process use the proxy, and trust the system's and the user's certificates. */
export function followNetworkSettings(): Promise<void> {
  followed ??= import("undici").then(({ EnvHttpProxyAgent, setGlobalDispatcher }) => {
    const { httpProxy = "", httpsProxy = "", noProxy, certificates } = networkSettings();
    const ca = [
      ...getCACertificates("default"),
      ...getCACertificates("system"),
      ...Object.values(certificates),
    ];
    const trust = { connect: { ca }, requestTls: { ca }, proxyTls: { ca } };
    setGlobalDispatcher(
      new EnvHttpProxyAgent({ httpProxy, httpsProxy, noProxy, proxyTunnel: false, ...trust }),
    );
  });
  return followed;
}

/** The innermost cause, since `fetch` itself says only that it failed. */
export function whyUnreached(error: unknown): string {
  const { cause, message, code = "" } = error as NodeJS.ErrnoException;
  return cause instanceof Error ? whyUnreached(cause) : message || code;
}
