import { spawnSync } from "node:child_process";
import { Octokit } from "@octokit/core";
import { paginateRest } from "@octokit/plugin-paginate-rest";
import { throttling } from "@octokit/plugin-throttling";
import { moment } from "../../core/present/quantities.ts";
import { Refusal } from "../../core/refusal.ts";
import { followNetworkSettings } from "../../local/network.ts";
import { gitLine } from "../git.ts";
import { say } from "../screen.ts";

const Client = Octokit.plugin(paginateRest, throttling);
const LONGEST_WAIT_SECONDS = 120;

/** The repository on GitHub that a checkout belongs to. */
export interface Repository {
  client: InstanceType<typeof Client>;
  names: { owner: string; repo: string };
  root: string;
  remote: string;
  hasToken: boolean;
}

/** It takes the token out of the environment, so that no server that the command starts inherits it. */
export function openRepository(root: string): Repository {
  const { GH_TOKEN, GITHUB_TOKEN, GITHUB_API_URL, GITHUB_REPOSITORY } = process.env;
  const auth = GH_TOKEN || GITHUB_TOKEN || undefined;
  delete process.env.GH_TOKEN;
  delete process.env.GITHUB_TOKEN;

  const remotes = ["upstream", "origin"].flatMap((remote) => {
    const url = gitLine(root, "config", "--get", `remote.${remote}.url`) ?? "";
    const name = /([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(url)?.[1];
    return url ? { remote, name } : [];
  });
  const found = remotes.find(({ name }) => name === GITHUB_REPOSITORY) ?? remotes[0];
  const [owner, repo] = (GITHUB_REPOSITORY || found?.name)?.split("/") ?? [];
  if (!found || !owner || !repo) {
    const remedy = "Run it in a clone whose remote `origin` or `upstream` is on GitHub.";
    throw new Refusal("no_remote", `This needs a GitHub repository. ${remedy}`);
  }

  const waits = (seconds: number, _options: unknown, _client: unknown, tries: number): boolean => {
    const isShort = seconds <= LONGEST_WAIT_SECONDS && tries < 3;
    if (isShort) say(`GitHub's rate limit is reached. Waiting ${seconds} s.`, "yellow");
    return isShort;
  };
  const client = new Client({
    auth,
    baseUrl: GITHUB_API_URL?.replace(/\/$/, "") || undefined,
    userAgent: "code-jury",
    throttle: { onRateLimit: waits, onSecondaryRateLimit: waits },
  });
  client.hook.before("request", followNetworkSettings);
  client.hook.error("request", (error, options) => {
    const { method, url } = client.request.endpoint.parse(options);
    const status = "status" in error && "response" in error && error.response ? error.status : 0;
    const cause = `${status ? `GitHub answered ${status} to` : "GitHub was not reached for"} ${method} ${url}`;
    const message = `${cause}: ${error.message.replace(/\.?$/, ".")}`;
    const lifts = "response" in error ? limitLifts(error.response?.headers) : undefined;
    // GitHub answers 403 for a limit too, which must not pass for a token that may not write.
    if (lifts) throw new GitHubRefusal(429, `${message} Its rate limit lifts at ${moment(lifts)}.`);
    throw new GitHubRefusal(status, `${message} ${remedyFor(status, auth !== undefined)}`);
  });
  return { client, names: { owner, repo }, root, remote: found.remote, hasToken: Boolean(auth) };
}

export class GitHubRefusal extends Refusal {
  readonly answered: number;

  constructor(answered: number, message: string) {
    super("github", message);
    this.answered = answered;
  }
}

function limitLifts(headers: Record<string, string | number | undefined> = {}): number | undefined {
  if (headers["retry-after"]) return Date.now() + 1000 * Number(headers["retry-after"]);
  return headers["x-ratelimit-remaining"] === "0"
    ? 1000 * Number(headers["x-ratelimit-reset"])
    : undefined;
}

function remedyFor(status: number, hasToken: boolean): string {
  if (status === 0 || status >= 500) return "Check GITHUB_API_URL and the network, and try again.";
  if (status === 422) return "Try again, since the branch may have moved.";
  const token = hasToken ? "that GH_TOKEN is valid and may do this" : "that GH_TOKEN is set";
  return `Check ${status === 404 ? "the number, and " : ""}${token}.`;
}

/** Gives what git printed, and refuses with git's own words. */
export function gitOrRefuse(
  root: string,
  args: string[],
  options: { input?: Uint8Array | string; env?: Record<string, string> } = {},
): string {
  const env = { ...process.env, ...options.env };
  const ran = spawnSync("git", args, { cwd: root, input: options.input, env, encoding: "utf8" });
  if (ran.status === 0) return ran.stdout.trim();
  throw new Refusal("git_failed", `\`git ${args[0]}\` failed. ${ran.stderr?.trim() ?? ""}`);
}

/** Brings the commits, and moves no branch of the user's. */
export function fetchRefs({ root, remote }: Repository, refs: string[]): void {
  const quietly = ["--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--refmap="];
  gitOrRefuse(root, ["fetch", ...quietly, remote, ...refs]);
}
