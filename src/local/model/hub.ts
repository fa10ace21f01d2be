import { createHash } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { mkdir, open, rename, rm, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { networkRemedy } from "../../config/outside.ts";
import { ModelFailure } from "../../models/model-failure.ts";
import { followNetworkSettings, whyUnreached } from "../network.ts";

/** Hugging Face, or a mirror of it. */
export interface Hub {
  endpoint: string;
  token: string | undefined;
  signal: AbortSignal;
}

export interface HubFile {
  url: string;
  size: number;
  /** Known for the large files, which are the weights. */
  sha256: string | undefined;
}

/** The hub answered, and will not give this file. */
export class HubRefusal extends ModelFailure {
  readonly status: number;

  constructor(repo: string, status: number) {
    super({
      code: "model_refused_by_hub",
      message: `The model hub refused ${repo} (HTTP ${status}).`,
      remedy: "Check the name, set HF_TOKEN if the model is gated, or choose another model.",
    });
    this.status = status;
  }
}

const FRUITLESS_TRIES = 3;

export async function describeFile(hub: Hub, repo: string, file: string): Promise<HubFile> {
  let url = new URL(`${hub.endpoint}/${repo}/resolve/main/${file}`);
  for (let hops = 0; ; hops++) {
    const { status, headers } = await ask(hub, url.href, { method: "HEAD", redirect: "manual" });
    if ([401, 403, 404, 410].includes(status)) throw new HubRefusal(repo, status);
    if (status >= 400 || hops > 5) throw downloadFailure(hub, `it answered HTTP ${status}`);
    // The hash is the hub's own header. A storage server's ETag looks alike and is something else.
    const next = new URL(headers.get("location") ?? url, url);
    if (status >= 300 && next.origin === url.origin) {
      url = next;
      continue;
    }
    const tag = headers.get("x-linked-etag") ?? headers.get("etag") ?? "";
    const size = headers.get("x-linked-size") ?? (status < 300 && headers.get("content-length"));
    return { url: url.href, size: Number(size), sha256: /\b[0-9a-f]{64}\b/.exec(tag)?.[0] };
  }
}

/** Empty when the hub gives no list, as some mirrors do not. */
export async function listFiles(hub: Hub, repo: string): Promise<string[]> {
  const response = await ask(hub, `${hub.endpoint}/api/models/${repo}`, {});
  const Listing = z.object({ siblings: z.array(z.object({ rfilename: z.string() })) });
  const listing = Listing.safeParse(await response.json().catch(() => undefined)).data;
  return listing?.siblings.map(({ rfilename }) => rfilename) ?? [];
}

/** Resumes an earlier attempt. `path` comes to exist only once the file is whole and checked. */
export async function download(
  hub: Hub,
  file: HubFile,
  path: string,
  onBytes: (done: number) => void = () => {},
): Promise<void> {
  if (existsSync(path)) return;
  await mkdir(dirname(path), { recursive: true });
  // Named by the hash, so that a newer file is never appended to part of an older one.
  const part = `${path}.${file.sha256?.slice(0, 12) ?? "unhashed"}.part`;
  if (!file.sha256) await rm(part, { force: true });

  let furthest = 0;
  for (let fruitless = 0; ; ) {
    try {
      await fetchRest(hub, file, part, onBytes);
      break;
    } catch (error) {
      if (!(error instanceof ModelFailure)) throw error;
      const reached = await sizeOf(part);
      fruitless = reached > furthest ? 0 : fruitless + 1;
      furthest = Math.max(furthest, reached);
      if (fruitless >= FRUITLESS_TRIES) throw error;
      await sleep(1000 * fruitless, undefined, { signal: hub.signal });
    }
  }
  if (file.sha256 && (await sha256Of(part, hub.signal)) !== file.sha256) {
    await rm(part);
    throw downloadFailure(hub, "the file did not match its checksum, and was deleted");
  }
  await rename(part, path);
}

async function fetchRest(
  hub: Hub,
  file: HubFile,
  part: string,
  onBytes: (done: number) => void,
): Promise<void> {
  let done = await sizeOf(part);
  if (file.size > 0 && done >= file.size) return;
  const response = await ask(hub, file.url, {}, done > 0 ? { range: `bytes=${done}-` } : {});
  if (!response.ok || !response.body) {
    throw downloadFailure(hub, `it answered HTTP ${response.status}`);
  }
  if (response.status !== 206) done = 0;
  await using output = await open(part, done > 0 ? "a" : "w");
  const reader = response.body.getReader();
  for (;;) {
    const chunk = await reader.read().catch((error: unknown) => networkFailure(hub, error));
    if (chunk.done) break;
    const bytes = chunk.value as Uint8Array;
    await output.writeFile(bytes);
    done += bytes.length;
    onBytes(done);
  }
  if (done < file.size) throw downloadFailure(hub, "the connection closed early");
}

/** `fetch` drops the token when a redirect leaves the hub. */
function ask(hub: Hub, url: string, init: RequestInit, extra = {}): Promise<Response> {
  const token = hub.token ? { authorization: `Bearer ${hub.token}` } : undefined;
  const headers = { "accept-encoding": "identity", ...token, ...extra };
  const asked = followNetworkSettings().then(() =>
    fetch(url, { ...init, headers, signal: hub.signal }),
  );
  return asked.catch((error: unknown) => networkFailure(hub, error));
}

function networkFailure(hub: Hub, error: unknown): never {
  hub.signal.throwIfAborted();
  throw downloadFailure(hub, whyUnreached(error));
}

function downloadFailure(hub: Hub, cause: string): ModelFailure {
  return new ModelFailure({
    code: "model_not_downloaded",
    message: `The model could not be downloaded from ${new URL(hub.endpoint).host}: ${cause}.`,
    remedy: `${networkRemedy(cause) ?? "Check the network, or HTTPS_PROXY, and try again."} The download resumes. HF_ENDPOINT names a mirror, and JURY_MODEL=embedded:PATH a model on disk.`,
  });
}

async function sizeOf(path: string): Promise<number> {
  return existsSync(path) ? (await stat(path)).size : 0;
}

async function sha256Of(path: string, signal: AbortSignal): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path, { signal, highWaterMark: 1 << 22 })) {
    hash.update(chunk as Buffer);
  }
  return hash.digest("hex");
}
