import { appendFileSync } from "node:fs";
import type { CaseState } from "../../core/case/state.ts";
import { type LineComment, lineComments } from "../../core/present/line-comments.ts";
import { reportForGitHub } from "../../core/present/markdown.ts";
import { gitLine } from "../git.ts";
import { say } from "../screen.ts";
import { GitHubRefusal, type Repository } from "./repository.ts";
import type { PullRequest } from "./sources.ts";

const PULL = "/repos/{owner}/{repo}/pulls/{pull_number}";

interface Written {
  body: string;
  user: { login: string; type: string } | null;
}

/** Writes the verdict as one review of each pull request, or brings the earlier one up to date. */
export async function postReviews(
  repository: Repository,
  pulls: PullRequest[],
  state: CaseState,
): Promise<void> {
  const { verdict, opening } = state;
  if (!verdict) return;
  const prefix = gitLine(repository.root, "rev-parse", "--show-prefix") ?? "";
  // A judgement, and a review of another package, are reviews of their own.
  const marker = `<!-- code-jury ${opening.intake.kind} ${encodeURIComponent(prefix)} -->\n`;
  const comments = lineComments(verdict).map(({ path, line, body }) => ({
    path: prefix + path,
    line,
    body: marker + body,
  }));
  for (const [index, pull] of pulls.entries()) {
    const title = `Code Jury on ${pull.head.slice(0, 7)}${pulls.length > 1 ? standingOf(state, index) : ""}`;
    const report = reportForGitHub(state, title);
    try {
      const url = await writeReview(repository, pull, { marker, body: marker + report, comments });
      say(`Posted to ${url}`, "green");
    } catch (error) {
      const summary = process.env.GITHUB_STEP_SUMMARY;
      if (!(error instanceof GitHubRefusal) || error.answered !== 403 || !summary) throw error;
      appendFileSync(summary, report);
      say(
        "The token may not write, as for a fork, so the review is in the run's summary.",
        "yellow",
      );
    }
  }
}

/** Rivals get one report, whose outcome and code are those of the one that leads. */
function standingOf({ verdict, proposals }: CaseState, index: number): string {
  if (verdict?.level?.includes(index)) return ": it is level with a rival";
  if (verdict?.winner === index && verdict.outcome !== "hung") return ": it wins";
  const leader = proposals.get(verdict?.proposalId ?? "")?.candidate;
  if (!leader || leader.index === index) return ": no rival wins yet";
  return `: it is not chosen, and the verdict below is on ${leader.label}`;
}

async function writeReview(
  repository: Repository,
  { number, head }: PullRequest,
  { marker, body, comments }: { marker: string; body: string; comments: LineComment[] },
): Promise<string> {
  const { client, names } = repository;
  const pull = { ...names, pull_number: number };
  const [login, reviews, standing] = await Promise.all([
    ownLogin(repository),
    client.paginate(`GET ${PULL}/reviews`, { ...pull, per_page: 100 }),
    client.paginate(`GET ${PULL}/comments`, { ...pull, per_page: 100 }),
  ]);
  // Anyone can write the marker.
  const isOurs = ({ body: text, user }: Written): boolean =>
    text.startsWith(marker) && (login ? user?.login === login : user?.type === "Bot");
  const earlier = reviews.findLast(isOurs);
  if (!earlier) {
    const review = { ...pull, commit_id: head, event: "COMMENT" as const, body };
    const made = await orWithoutLines(
      () => client.request(`POST ${PULL}/reviews`, { ...review, comments }),
      () => client.request(`POST ${PULL}/reviews`, review),
    );
    return made.data.html_url;
  }

  await client.request(`PUT ${PULL}/reviews/{review_id}`, {
    ...pull,
    review_id: Number(earlier.id),
    body,
  });
  const unposted = new Set(comments);
  for (const { id, path, line, body: text } of standing.filter(isOurs)) {
    const route = "/repos/{owner}/{repo}/pulls/comments/{comment_id}";
    const own = { ...names, comment_id: id };
    const same = [...unposted].find((each) => each.path === path && each.line === line);
    if (same) unposted.delete(same);
    if (!same) await client.request(`DELETE ${route}`, own);
    else if (same.body !== text)
      await client.request(`PATCH ${route}`, { ...own, body: same.body });
  }
  for (const comment of unposted) {
    await orWithoutLines<unknown>(
      () => client.request(`POST ${PULL}/comments`, { ...pull, ...comment, commit_id: head }),
      async () => undefined,
    );
  }
  return earlier.html_url;
}

/** GitHub takes no comment on a line that its diff leaves out. The report has every finding anyway. */
function orWithoutLines<Made>(
  post: () => Promise<Made>,
  without: () => Promise<Made>,
): Promise<Made> {
  return post().catch((error: unknown) => {
    if (error instanceof GitHubRefusal && error.answered === 422) return without();
    throw error;
  });
}

/** Undefined for an app's token, such as a workflow's, which is no user. */
async function ownLogin({ client }: Repository): Promise<string | undefined> {
  try {
    return (await client.request("GET /user")).data.login;
  } catch (error) {
    if (error instanceof GitHubRefusal && error.answered === 403) return undefined;
    throw error;
  }
}
