import type { Config } from "../config/variables.ts";
import { type CaseRepository, PROJECT_LIMITS } from "../core/api/projects.ts";
import type { CaseState } from "../core/case/state.ts";
import type { Secret } from "../core/record/secret.ts";
import { Refusal } from "../core/refusal.ts";
import { Masker } from "../core/secrets/masker.ts";
import { writeBranches } from "./case-branches.ts";
import { Pack, push } from "./git-push.ts";
import { maskedStore } from "./masked-tree.ts";
import { megabytes } from "../core/upload/source.ts";
import { type ProjectEnv, projectStore } from "./store.ts";

export interface MirrorEnv extends Config, ProjectEnv {
  ARTIFACTS?: Artifacts;
}

const PUSH_SECONDS = 600;
const CLONE_SECONDS = 24 * 60 * 60;

function hasCode(error: unknown, code: ArtifactsErrorCode): boolean {
  return error instanceof Error && "code" in error && error.code === code;
}

async function openRepository(artifacts: Artifacts, name: string): Promise<ArtifactsRepo> {
  try {
    await artifacts.create(name, { setDefaultBranch: "main" });
  } catch (error) {
    if (!hasCode(error, "ALREADY_EXISTS")) throw error;
  }
  return artifacts.get(name);
}

/** git takes a token as a password, without the expiry that follows it. */
function withToken(remote: string, token: ArtifactsCreateTokenResult): string {
  const url = new URL(remote);
  url.username = "x";
  url.password = token.plaintext.replace(/\?.*/, "");
  return url.href;
}

/**
 * Makes the case a git repository: the user's files on `main`, a branch for each proposal, and
 * `verdict`. `state` is masked, and the project is masked by `secrets`. It can be called
 * at any time and again. Null where the server keeps none.
 */
export async function mirrorCase(
  env: MirrorEnv,
  owner: string,
  state: CaseState,
  secrets: Secret[],
): Promise<CaseRepository | null> {
  // The simulator serves its repositories on loopback, where no teammate could clone them.
  if (!env.ARTIFACTS || env.JURY_TEAM) return null;
  const { deployedGitBytes } = PROJECT_LIMITS;
  if (!env.JURY_HOST_URL && (state.opening.project?.bytes ?? 0) > deployedGitBytes) {
    const cause = `A repository is made only for a project of up to ${megabytes(deployedGitBytes)}.`;
    throw new Refusal("project_too_large", `${cause} Download the patch instead.`, 413);
  }
  using repository = await openRepository(env.ARTIFACTS, state.opening.id);
  const { remote } = await repository.info();
  const pack = new Pack();
  const branches = await writeBranches(
    pack,
    state,
    maskedStore(projectStore(env, owner), new Masker(secrets)),
  );
  const writer = await repository.createToken("write", PUSH_SECONDS);
  await push({ url: remote, token: writer.plaintext }, branches, pack);

  const reader = await repository.createToken("read", CLONE_SECONDS);
  const cloneUrl = withToken(remote, reader);
  return { cloneUrl, expiresAt: reader.expiresAt, branches: [...branches.keys()] };
}

export async function deleteMirror(env: MirrorEnv, caseId: string): Promise<void> {
  await env.ARTIFACTS?.delete(caseId);
}
