import git, {
  Errors,
  type GitHttpRequest,
  type GitHttpResponse,
  type HttpClient,
  type PromiseFsClient,
} from "isomorphic-git";
import { fetchOutside, networkRemedy, Unreached } from "../../config/outside.ts";
import { Refusal } from "../../core/refusal.ts";
import { memoryFs } from "./memory-fs.ts";
import {
  checkUnpackedSize,
  megabytes,
  type Source,
  type SourceEntry,
} from "../../core/upload/source.ts";

const TIMEOUT_MS = 120_000;
const MOST_REDIRECTS = 5;
const SEND_ARCHIVE = "Clone it yourself, and upload the folder or a `git archive` of it.";

export interface GitAddress {
  url: URL;
  ref: string | undefined;
  name: string;
}

export interface GitRules {
  maxBytes: number;
  mayFetch: (url: URL) => boolean;
}

interface Repository {
  fs: PromiseFsClient;
  gitdir: string;
  cache: object;
}

/** Takes an address as people copy it: for ssh, without its scheme, or from a branch's web page. */
export function readGitAddress(written: string, ref: string | undefined): GitAddress {
  const text = written
    .trim()
    .replace(/^git\+(?=https?:)/, "")
    .replace(/^(?:ssh:\/\/)?git@([^:/]+)(?::\d+\/|[:/])/, "https://$1/")
    .replace(/^(?=[\w-]+(\.[\w-]+)+\/)/, "https://");
  const url = URL.parse(text);
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw new Refusal(
      "bad_git_url",
      `A git URL must start with https:// or http://. ${SEND_ARCHIVE}`,
    );
  }
  const page = /^(\/.+?\/.+?)(?:\/-)?\/(?:tree|commit)\/(.+)$/.exec(url.pathname);
  url.pathname = (page?.[1] ?? url.pathname).replace(/\/$/, "");
  url.search = "";
  url.hash = "";
  const name = url.pathname.replace(/^.*\/|\.git$/g, "");
  return { url, ref: ref?.trim() || page?.[2], name };
}

/** Follows redirects itself, so that each address is checked and a token stays with its host. */
async function follow(
  request: GitHttpRequest,
  rules: GitRules,
  signal: AbortSignal,
): Promise<GitHttpResponse> {
  let url = new URL(request.url);
  const { origin } = url;
  const { method } = request;
  const sent = request.body && new Blob(await Array.fromAsync(request.body));
  const { Authorization: _token, ...anonymous } = request.headers ?? {};
  for (let redirects = 0; ; redirects++) {
    if (!rules.mayFetch(url)) {
      const cause = `${redirects > 0 ? "The address leads to" : "This is"} ${url.origin}, where this server may not fetch that repository.`;
      const remedy = `Ask the operator to add it to JURY_GIT_HOSTS. Or: ${SEND_ARCHIVE}`;
      throw new Refusal("git_host_not_allowed", `${cause} ${remedy}`, 403);
    }
    const headers = url.origin === origin ? request.headers : anonymous;
    const response = await fetchOutside(url, { method, headers, body: sent, signal });
    const { status: statusCode, statusText: statusMessage } = response;
    const location = statusCode >= 300 && statusCode < 400 && response.headers.get("location");
    if (!location || redirects === MOST_REDIRECTS) {
      const body = (response.body as ReadableStream<Uint8Array> | null)?.values();
      return {
        url: url.href,
        statusCode,
        statusMessage,
        headers: Object.fromEntries(response.headers),
        body,
      };
    }
    url = new URL(location, url);
  }
}

/** isomorphic-git holds all that it fetches in memory, and may wait for ever on a broken stream. */
function boundedHttp(rules: GitRules, stop: AbortController): HttpClient {
  const { maxBytes } = rules;
  async function* counted(body: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    let bytes = 0;
    try {
      for await (const chunk of body) {
        bytes += chunk.length;
        if (bytes > maxBytes) {
          const cause = `The repository's download is larger than ${megabytes(maxBytes)}.`;
          throw new Refusal("project_too_large", `${cause} ${SEND_ARCHIVE}`, 413);
        }
        yield chunk;
      }
    } catch (error) {
      stop.abort(error);
    }
  }
  return {
    async request(request) {
      const response = await follow(request, rules, stop.signal);
      return { ...response, body: response.body && counted(response.body) };
    },
  };
}

/** Names only the host and the path, since a URL can hold a token. */
function explain(error: unknown, { url, ref }: GitAddress): Refusal {
  if (error instanceof Refusal) return error;
  const where = url.host + url.pathname;
  if (error instanceof Errors.NotFoundError) {
    const cause = `${where} has no branch or tag named ${JSON.stringify(ref ?? "HEAD")}.`;
    return new Refusal("git_ref_not_found", `${cause} A commit needs its whole id.`, 422);
  }
  if (error instanceof Errors.HttpError && [401, 403, 404].includes(error.data.statusCode)) {
    const remedy = "Check the URL. For a private one, write https://USER:TOKEN@HOST/PATH.";
    return new Refusal("git_not_found", `${where} does not exist or is private. ${remedy}`, 422);
  }
  if (error instanceof Errors.SmartHttpError) {
    return new Refusal("git_not_found", `${where} is not a git repository. Check the URL.`, 422);
  }
  const cause = `${where} could not be fetched${ref ? ` at ${JSON.stringify(ref)}` : ""}.`;
  const words = error instanceof Unreached ? ` The error was: "${error.message}".` : "";
  const remedy = networkRemedy(words) ?? "Check the URL and the network.";
  return new Refusal("git_unreachable", `${cause}${words} ${remedy} ${SEND_ARCHIVE}`, 422);
}

async function fetchCommit(
  repository: Repository,
  address: GitAddress,
  rules: GitRules,
): Promise<string> {
  const stop = new AbortController();
  const stopped = Promise.withResolvers<never>();
  stop.signal.addEventListener("abort", () => stopped.reject(stop.signal.reason));
  const timer = setTimeout(() => stop.abort(), TIMEOUT_MS);
  try {
    const fetching = git.fetch({
      ...repository,
      http: boundedHttp(rules, stop),
      url: address.url.href,
      ref: address.ref ?? "HEAD",
      singleBranch: true,
      depth: 1,
    });
    const { fetchHead } = await Promise.race([fetching, stopped.promise]);
    if (!fetchHead) throw new Refusal("empty_project", "The repository has no commits.", 422);
    return fetchHead;
  } catch (error) {
    throw explain(error, address);
  } finally {
    clearTimeout(timer);
  }
}

/** One commit's files, without its history. A submodule counts as a link. */
export async function gitSource(address: GitAddress, rules: GitRules): Promise<Source> {
  const repository = { fs: memoryFs(), gitdir: "/git", cache: {} };
  await git.init({ ...repository, bare: true });
  const commit = await fetchCommit(repository, address, rules);

  const entries: SourceEntry[] = [];
  let seen = 0;
  async function addTree(treeId: string, folder: string): Promise<void> {
    const { tree } = await git.readTree({ ...repository, oid: treeId });
    for (const { type, mode, path, oid } of tree) {
      checkUnpackedSize(++seen, 0);
      if (type === "tree") {
        await addTree(oid, `${folder}${path}/`);
        continue;
      }
      entries.push({
        path: folder + path,
        kind: mode.startsWith("100") ? "file" : mode === "120000" ? "symlink" : "link",
        bytes: 0,
        executable: mode === "100755",
        read: async () => (await git.readBlob({ ...repository, oid })).blob,
      });
    }
  }
  await addTree(commit, "").catch((error: unknown) => {
    throw explain(error, address);
  });
  return { origin: "git", entries: () => entries };
}
