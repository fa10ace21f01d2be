import type { Config } from "../config/variables.ts";
import { logFailure } from "../log.ts";
import { type Answer, answer, unwrap } from "./answer.ts";
import type { RunOrigin } from "./case-runs.ts";
import type { Command, CommandResult, Layer, Sandbox, SandboxStatus } from "./contract.ts";
import { hostBackend } from "./host-client.ts";
import { type Archives, ownedLayer, OwnerLayers } from "./owner-layers.ts";
import type { RunSummary } from "./run-history.ts";

/** What agents/sandbox.ts answers. */
export interface SandboxObject {
  run(owner: string, command: Command, origin?: RunOrigin): Promise<Answer<CommandResult>>;
  /** Starts the container if one is free now. Its owner's open cases then keep it running. */
  warm(owner: string): Promise<void>;
  stop(caseId: string): void;
  recentRuns(): RunSummary[];
}

export interface SandboxEnv extends Config {
  SANDBOX: DurableObjectNamespace<Rpc.DurableObjectBranded & SandboxObject>;
}

/** Downloads have an object of their own, because a container's internet is fixed at its start. */
const OBJECTS = ["runs", "installs"] as const;

function objectFor(
  env: SandboxEnv,
  owner: string,
  purpose: (typeof OBJECTS)[number],
): ReturnType<SandboxEnv["SANDBOX"]["getByName"]> {
  return env.SANDBOX.getByName(`${purpose}:${owner}`);
}

/** With a case's id, `stopRuns` ends what it runs. */
export function sandboxFor(env: SandboxEnv, owner: string, caseId?: string): Sandbox {
  const origin = caseId === undefined ? undefined : { caseId, since: Date.now() };
  return {
    run(command) {
      const purpose = command.downloads ? "installs" : "runs";
      return unwrap<CommandResult>(async () =>
        objectFor(env, owner, purpose).run(owner, command, origin),
      );
    },
  };
}

/** Ends a case's running commands. It never rejects. */
export async function stopRuns(env: SandboxEnv, owner: string, caseId: string): Promise<void> {
  try {
    await Promise.all(OBJECTS.map(async (purpose) => objectFor(env, owner, purpose).stop(caseId)));
  } catch (error) {
    logFailure("stopping a case's commands", error, { caseId });
  }
}

/** Starts the owner's container ahead of the first check. It never rejects. */
export async function warmSandbox(env: SandboxEnv, owner: string): Promise<void> {
  try {
    await objectFor(env, owner, "runs").warm(owner);
  } catch (error) {
    logFailure("warming the sandbox", error);
  }
}

/** For a coding agent, which runs on the host and not through the Sandbox object. */
export function layersOnHost(
  env: Config & { R2_ARTIFACTS: Archives },
  owner: string,
  layers: Layer[],
): Promise<Layer[]> {
  const host = hostBackend(env.JURY_HOST_URL ?? "", env.JURY_HOST_SECRET ?? "");
  return new OwnerLayers(host, env.R2_ARTIFACTS).supply(owner, layers);
}

/** A container's copies go when it stops. It never rejects. */
export async function forgetLayers(env: SandboxEnv, owner: string, layers: Layer[]): Promise<void> {
  if (!env.JURY_HOST_URL) return;
  const host = hostBackend(env.JURY_HOST_URL, env.JURY_HOST_SECRET ?? "");
  await host
    .removeLayers(layers.map(({ id }) => ownedLayer(owner, id)))
    .catch((error: unknown) =>
      logFailure("deleting a project's copy in the sandbox", error, { owner }),
    );
}

/** Newest first. */
export async function recentRuns(env: SandboxEnv, owner: string): Promise<RunSummary[]> {
  const histories = await Promise.all(
    OBJECTS.map(async (purpose) => objectFor(env, owner, purpose).recentRuns()),
  );
  return histories.flatMap((runs) => [...runs]).sort((a, b) => b.at - a.at);
}

/** It starts no container, and never rejects. */
export async function sandboxStatus(env: SandboxEnv): Promise<SandboxStatus> {
  if (!env.JURY_HOST_URL) return { backend: "container", ready: true };
  const host = hostBackend(env.JURY_HOST_URL, env.JURY_HOST_SECRET ?? "");
  const answered = await answer(() => host.status());
  if ("value" in answered) return answered.value;
  return { backend: "none", ready: false, problem: answered.fault };
}
