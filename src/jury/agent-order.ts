// What a coding agent is given for a turn: worked out by the Jury, and made into a tree by its juror.
import { installTree } from "../checks/project/installed-tree.ts";
import { workspaceOf } from "../core/case/check-spec.ts";
import type { CaseState } from "../core/case/state.ts";
import { compose, partOf } from "../core/patch/change.ts";
import type { Workspace } from "../core/record/check.ts";
import type { Turn } from "../core/record/debate.ts";
import type { Change } from "../core/record/files.ts";
import { Masker } from "../core/secrets/masker.ts";
import { typeOfTurn, writesCode } from "../core/turns/turns.ts";
import type { AgentWork } from "../models/agent-contract.ts";
import { maskedOverlay } from "../projects/masked-tree.ts";
import { type ProjectEnv, projectStore } from "../projects/store.ts";
import { WorkspaceFiles } from "../projects/workspace-files.ts";
import type { WorkingCopy } from "../sandbox/contract.ts";
import { layersOnHost, type SandboxEnv, sandboxFor } from "../sandbox/for-owner.ts";

export interface AgentOrder extends Omit<AgentWork, "copy"> {
  /** Absent for a turn that needs no files, such as a vote. */
  workspace?: Workspace;
  /** The masked proposal that it revises. */
  parent?: Change;
}

export function agentOrder(state: CaseState, masked: CaseState, turn: Turn): AgentOrder {
  const { budget, usage, spentMs } = state;
  const isWriting = writesCode(state, turn);
  const parent = isWriting ? masked.proposals.get(turn.proposalId ?? "") : undefined;
  return {
    caseId: state.opening.id,
    ...(isWriting && { writes: parent ? "further" : "anew" }),
    allowance: {
      seconds: budget.seconds - spentMs / 1000,
      tokens: budget.tokens - usage.inputTokens - usage.outputTokens,
    },
    workspace: typeOfTurn(state, turn).usesTools && {
      ...workspaceOf(state),
      secrets: state.secrets,
    },
    parent: parent && partOf(parent),
  };
}

export async function agentWork(
  env: ProjectEnv & SandboxEnv,
  owner: string,
  { workspace, parent = { files: {} }, ...work }: AgentOrder,
): Promise<AgentWork> {
  if (!workspace) return work;
  const store = projectStore(env, owner);
  const whole = new WorkspaceFiles(store, workspace);
  const tree = await installTree(workspace, {
    sandbox: sandboxFor(env, owner, work.caseId),
    projects: store,
  });
  // Without the project's packages it can still read and write.
  const {
    layers,
    env: variables,
    environment,
  } = tree.type === "ready"
    ? tree
    : { layers: await whole.layers(), env: {}, environment: undefined };

  const masker = new Masker(workspace.secrets ?? [], workspace.files);
  // No search finds a secret in an archive or in a database's rows.
  const masking = {
    files: await maskedOverlay(store, workspace, masker),
    removed: await whole.unreadable(),
  };
  const masked = new WorkspaceFiles(store, workspace, masking);
  const copy: WorkingCopy = {
    ...(await masked.overlay()),
    layers: await layersOnHost(env, owner, layers),
    env: variables,
    environment,
    paths: await masked.paths(),
    edits: await new WorkspaceFiles(store, workspace, compose(masking, parent)).overlay(),
  };
  return { ...work, copy };
}
