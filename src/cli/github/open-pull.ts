import { join } from "node:path";
import { type Api, casePath } from "../../client/api.ts";
import type { CaseState } from "../../core/case/state.ts";
import { reportForGitHub, withoutReferences } from "../../core/present/markdown.ts";
import { oneLine } from "../../core/present/text.ts";
import { Refusal } from "../../core/refusal.ts";
import { temporaryFolder } from "../../local/temporary-folder.ts";
import { commitNamed, git, gitLine } from "../git.ts";
import { say } from "../screen.ts";
import { fetchRefs, gitOrRefuse, type Repository } from "./repository.ts";

export interface Base {
  branch: string;
  commit: string;
}

/** The evidence is for the files on disk, so a pull request can carry it only if GitHub has those very files. */
export function baseOfCheckout(repository: Repository): Base {
  const { root, remote } = repository;
  const refusal = (words: string): Refusal => new Refusal("no_base", `--open-pr ${words}`);
  const commit = commitNamed(root, "HEAD");
  const branch = gitLine(root, "symbolic-ref", "--short", "HEAD");
  if (!branch) throw refusal("needs a branch to merge into. Switch to one.");
  if (gitLine(root, "status", "--porcelain", "--", ".") !== "") {
    throw refusal("would leave out your uncommitted files. Commit and push them, or stash them.");
  }
  const ref = `refs/heads/${branch}`;
  const [tip] = gitOrRefuse(root, ["ls-remote", remote, ref]).split("\t");
  if (tip && tip !== commit) fetchRefs(repository, [ref]);
  if (!tip || !git(root, ["merge-base", "--is-ancestor", commit, tip])) {
    throw refusal(`would publish commits that ${remote} lacks. Push ${branch} first.`);
  }
  return { branch, commit };
}

/** Commits the verdict through an index of its own, so that the user's checkout and branches stay as they are. */
export async function openPull(
  repository: Repository,
  api: Api,
  state: CaseState,
  { base, issue }: { base: Base; issue?: number },
): Promise<void> {
  const { client, names, root, remote } = repository;
  const { id, intake } = state.opening;
  const patch = await (await api.send("GET", casePath(id, "/patch"))).bytes();
  if (patch.length === 0) return say("No pull request was opened, since nothing changes.");
  const title = withoutReferences(oneLine(intake.task.split("\n", 1)[0] ?? "", 70));

  await using scratch = await temporaryFolder("jury-index-");
  const env = { GIT_INDEX_FILE: join(scratch.path, "index") };
  const top = gitOrRefuse(root, ["rev-parse", "--show-toplevel"]);
  const prefix = gitOrRefuse(root, ["rev-parse", "--show-prefix"]);
  gitOrRefuse(top, ["read-tree", base.commit], { env });
  const applying = ["apply", "--cached", "--whitespace=nowarn", `--directory=${prefix}`];
  gitOrRefuse(top, applying, { env, input: patch });
  const tree = gitOrRefuse(top, ["write-tree"], { env });
  const commit = gitOrRefuse(top, ["commit-tree", tree, "-p", base.commit], { input: title });

  const branch = `jury/${id.replace(/^case_/, "").slice(0, 10)}`;
  const ref = `refs/heads/${branch}`;
  // A lease on no value holds only while there is no such branch.
  gitOrRefuse(top, [
    "push",
    "--no-follow-tags",
    `--force-with-lease=${ref}:`,
    remote,
    `${commit}:${ref}`,
  ]);
  say(`Pushed ${branch} to ${remote}.`);
  const body = (issue ? `For #${issue}.\n\n` : "") + reportForGitHub(state, "Code Jury's verdict");
  const pull = { ...names, title, body, head: branch, base: base.branch };
  const { data } = await client.request("POST /repos/{owner}/{repo}/pulls", pull);
  say(`Opened ${data.html_url}`, "green");
}
