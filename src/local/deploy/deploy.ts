import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { hashText } from "../../core/hash.ts";
import { newKey, newToken } from "../../ids.ts";
import { LaunchError } from "../launch-error.ts";
import { temporaryFolder } from "../temporary-folder.ts";
import { readDeploySettings } from "./settings-file.ts";

const BUILT = join(import.meta.dirname, "../../../dist/code_jury");

const QUIET = {
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_SEND_ERROR_REPORTS: "false",
  // The banner asks the registry for a newer version.
  WRANGLER_HIDE_BANNER: "true",
};

const Config = z.looseObject({
  name: z.string(),
  queues: z.looseObject({ consumers: z.array(z.looseObject({ queue: z.string() })) }),
  kv_namespaces: z.array(z.looseObject({ binding: z.string() })),
  artifacts: z.array(z.unknown()).default([]),
});

export interface DeployOptions {
  /** The program and its first arguments. */
  wrangler: [string, ...string[]];
  settings: string;
  newKey?: boolean;
  artifacts?: boolean;
  dryRun?: boolean;
  log: (line: string) => void;
}

interface Ended {
  ok: boolean;
  stdout: string;
  stderr: string;
}

/** `shown` gives it the terminal, where it may ask the user to log in or to choose an account. */
type Wrangler = (args: string[], how?: { shown?: boolean; env?: object }) => Promise<Ended>;

function wranglerFor([program, ...first]: DeployOptions["wrangler"], config: string): Wrangler {
  return async (args, { shown, env } = {}) => {
    const child = spawn(program, [...first, ...args, "--config", config], {
      env: { ...process.env, ...QUIET, ...env },
      stdio: shown ? "inherit" : ["ignore", "pipe", "pipe"],
    });
    const said = { stdout: "", stderr: "" };
    child.stdout?.on("data", (chunk) => (said.stdout += String(chunk)));
    child.stderr?.on("data", (chunk) => (said.stderr += String(chunk)));
    await once(child, "close");
    return { ok: child.exitCode === 0, ...said };
  };
}

/** Any doubt stops the deployment, since a new JURY_SECRET would lock every stored key away. */
async function secretsInPlace(wrangler: Wrangler, worker: string): Promise<string[]> {
  const { ok, stdout, stderr } = await wrangler(["secret", "list", "--format", "json"]);
  if (!ok && stderr.includes(`Worker "${worker}" not found`)) return [];
  const list = ok && /^\[[^]*\]/m.exec(stdout)?.[0];
  if (list)
    return z
      .array(z.object({ name: z.string() }))
      .parse(JSON.parse(list))
      .map(({ name }) => name);
  const remedy =
    "Run `npx wrangler login`, or set CLOUDFLARE_API_TOKEN. With several accounts, set CLOUDFLARE_ACCOUNT_ID.";
  throw new LaunchError(
    `${stderr}\nCloudflare could not be asked, and nothing was changed. ${remedy}`,
  );
}

/** wrangler makes KV, R2 and D1 as it deploys, but not a queue that has only a consumer. */
async function ensureQueue(wrangler: Wrangler, name: string): Promise<void> {
  if ((await wrangler(["queues", "info", name])).ok) return;
  const { ok, stderr } = await wrangler(["queues", "create", name]);
  if (!ok)
    throw new LaunchError(
      `${stderr}\nThe queue ${name} could not be made. Fix that and deploy again.`,
    );
}

/** A first deployment that failed may have made them, and wrangler would then stop at their names. */
async function withLeftNamespaces(
  wrangler: Wrangler,
  built: z.infer<typeof Config>,
): Promise<object[]> {
  const { ok, stdout, stderr } = await wrangler(["kv", "namespace", "list"]);
  const list = ok && /^\[[^]*\]/m.exec(stdout)?.[0];
  if (!list)
    throw new LaunchError(
      `${stderr}\nThe KV namespaces could not be listed. Fix that and deploy again.`,
    );
  const existing = z.array(z.object({ id: z.string(), title: z.string() })).parse(JSON.parse(list));
  return built.kv_namespaces.map((namespace) => {
    const title = `${built.name}-${namespace.binding.toLowerCase().replaceAll("_", "-")}`;
    return { id: existing.find((each) => each.title === title)?.id, ...namespace };
  });
}

/** Undefined if no version was uploaded. wrangler ends well when the user declines one of its questions. */
function deployedUrl(reportPath: string): string | undefined {
  const report = existsSync(reportPath) ? readFileSync(reportPath, "utf8") : "";
  if (!/"version_id":\s*"/.test(report)) return undefined;
  return /"targets":\s*\[\s*"(https:[^"]+)"/.exec(report)?.[1] ?? "URL";
}

/** Makes what is missing on the account and uploads the built Worker. It can be run again at any point. */
export async function deploy(options: DeployOptions): Promise<void> {
  const { vars, secrets } = readDeploySettings(options.settings);
  const built = Config.parse(JSON.parse(readFileSync(join(BUILT, "wrangler.json"), "utf8")));
  await using cleanUp = new AsyncDisposableStack();
  // Beside the build, since its paths are relative.
  const configPath = join(BUILT, `wrangler.${process.pid}.json`);
  const artifacts = options.artifacts === false ? [] : built.artifacts;
  writeFileSync(configPath, JSON.stringify({ ...built, vars, artifacts }));
  cleanUp.defer(() => rmSync(configPath));
  const wrangler = wranglerFor(options.wrangler, configPath);

  if (options.dryRun) {
    const { ok, stdout, stderr } = await wrangler([
      "deploy",
      "--dry-run",
      "--containers-rollout=none",
    ]);
    if (!ok) throw new LaunchError(`${stderr}\nwrangler refused the Worker.`);
    return options.log(stdout);
  }

  const inPlace = await secretsInPlace(wrangler, built.name);
  if (inPlace.length === 0) {
    const kv_namespaces = await withLeftNamespaces(wrangler, built);
    writeFileSync(configPath, JSON.stringify({ ...built, vars, artifacts, kv_namespaces }));
  }
  for (const { queue } of built.queues.consumers) await ensureQueue(wrangler, queue);
  if (!inPlace.includes("JURY_SECRET")) secrets.JURY_SECRET = newToken();
  const key = options.newKey || !inPlace.includes("JURY_OPERATOR_KEY_HASH") ? newKey() : undefined;
  if (key) secrets.JURY_OPERATOR_KEY_HASH = hashText(key);

  const scratch = cleanUp.use(await temporaryFolder("code-jury-deploy-")).path;
  const [secretsPath, reportPath] = [join(scratch, "secrets.json"), join(scratch, "report")];
  writeFileSync(secretsPath, JSON.stringify(secrets), { mode: 0o600 });
  const upload = Object.keys(secrets).length > 0 ? ["--secrets-file", secretsPath] : [];
  const env = { WRANGLER_OUTPUT_FILE_PATH: reportPath };
  const { ok } = await wrangler(["deploy", ...upload], { shown: true, env });

  const url = deployedUrl(reportPath);
  if (ok && !url) {
    throw new LaunchError(
      "Nothing was deployed, since wrangler stopped before the upload. Deploy again, and answer yes if it asks to overwrite.",
    );
  }
  // Also after a failure, which may have come after the upload.
  if (key) options.log(`The operator's key, shown only now: ${key}`);
  if (!ok) {
    throw new LaunchError(
      "The deployment failed, and wrangler says why above. It needs Docker running and the Workers Paid plan. Where the account has no Artifacts, add --no-artifacts.",
    );
  }
  options.log(`Deployed. Confirm it with: jury doctor --url ${url} --key KEY`);
}
