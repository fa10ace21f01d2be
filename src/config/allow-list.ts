import { isLaptop, settingsOf } from "./mode.ts";
import type { Config } from "./variables.ts";

/**
 * Whether an entry covers the URL. An entry is `host`, with a port, a path or a leading `*.` where
 * wanted, and means https unless it starts with `http://`.
 */
export function isListed(entries: string[], url: URL): boolean {
  // A server may read an escaped slash as a slash, and so leave the listed path.
  if (/%2f|%5c|%25|;/i.test(url.pathname)) return false;
  return entries.some((entry) => {
    const written = entry.includes("://") ? entry : `https://${entry}`;
    const listed = URL.parse(written.replace("://*.", "://"));
    if (listed?.protocol !== url.protocol || listed.port !== url.port) return false;
    const hostFits = written.includes("://*.")
      ? url.hostname.endsWith(`.${listed.hostname}`)
      : url.hostname === listed.hostname;
    return hostFits && folderOf(url).startsWith(folderOf(listed));
  });
}

function folderOf(url: URL): string {
  return url.pathname.toLowerCase().replace(/\/?$/, "/").replaceAll(".git/", "/");
}

/** Whether the server may call an address that a user gave. A laptop's user may give any. */
export function mayReach(
  env: Config,
  list: "JURY_GIT_HOSTS" | "JURY_MODEL_HOSTS",
  url: URL,
): boolean {
  return isLaptop(env) || isListed(settingsOf(env)[list], url);
}
