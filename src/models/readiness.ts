import type { Config } from "../config/variables.ts";
import { ModelStatus } from "../core/api/model-status.ts";
import type { Fault } from "../core/record/fault.ts";
import { listAgents } from "./agent.ts";
import { whyNotAtHand } from "./agent-names.ts";
import { ModelFailure } from "./model-failure.ts";
import { isEmbedded, isSmall } from "./model-name.ts";
import { rosterFrom } from "./roster.ts";
import type { StoredSettings } from "./stored-settings.ts";
import { type Target, targetFor } from "./target.ts";

/** The status of the model that holds the owner's jury up, or else of them all. */
export async function modelStatus(env: Config, settings: StoredSettings): Promise<ModelStatus> {
  const seated = Object.values(rosterFrom(env, settings).models).flat();
  const models = [...new Set(seated.map(({ model }) => model))];
  if (models.length === 0) {
    return { id: "none", ready: false, name: "No model", phase: "none", small: false };
  }
  const each = await Promise.all(models.map((model) => statusOf(env, model, settings)));
  const whole = { id: models.join(","), small: models.every(isSmall) };
  const holdingUp = each.find(({ ready }) => !ready);
  if (holdingUp?.fault && models.length > 1) {
    const message = `${models[each.indexOf(holdingUp)]}: ${holdingUp.fault.message}`;
    return { ...holdingUp, ...whole, fault: { ...holdingUp.fault, message } };
  }
  if (holdingUp) return { ...holdingUp, ...whole };
  const name = each.map((status) => status.name).join(", ");
  const note = each.find((status) => status.note)?.note;
  return { ...whole, ready: true, phase: "ready", name, note };
}

/** False only while an embedded model is on its way. One that failed is left for `speak` to report. */
export async function modelsReady(env: Config, models: string[]): Promise<boolean> {
  const embedded = [...new Set(models.filter(isEmbedded))];
  const each = await Promise.all(embedded.map((model) => statusOf(env, model)));
  return each.every(({ phase }) => phase === "ready" || phase === "failed");
}

/** An embedded model that is minutes from its first reply, or that could not be had. */
export async function isDownloading(env: Config, model: string): Promise<boolean> {
  if (!isEmbedded(model)) return false;
  const { phase } = await statusOf(env, model);
  return phase !== "ready" && phase !== "loading";
}

async function statusOf(
  env: Config,
  model: string,
  settings?: StoredSettings,
): Promise<ModelStatus> {
  const known = { id: model, name: model, small: isSmall(model) };
  try {
    const target = targetFor(env, model, settings?.providers);
    if (target.provider === "embedded") return await askHost(target);
    if (target.provider === "agent") await requireAgent(env, target);
    return { ...known, ready: true, phase: "ready" };
  } catch (error) {
    const fault = error instanceof ModelFailure ? error.fault : HOST_SILENT;
    return { ...known, ready: false, phase: "failed", fault };
  }
}

async function requireAgent(env: Config, { name }: Target): Promise<void> {
  const fault = whyNotAtHand(name, (await listAgents(env)).agents);
  if (fault) throw new ModelFailure(fault);
}

const HOST_SILENT: Fault = {
  code: "model_unreachable",
  message: "The process that runs the embedded model does not answer.",
  remedy: "Restart Code Jury.",
};

/** Asking starts the model, if nothing has yet. */
async function askHost({ baseUrl, key, name }: Target): Promise<ModelStatus> {
  const response = await fetch(`${baseUrl}/status?model=${encodeURIComponent(name)}`, {
    headers: { authorization: `Bearer ${key}` },
    signal: AbortSignal.timeout(20_000),
  });
  return ModelStatus.parse(await response.json());
}
