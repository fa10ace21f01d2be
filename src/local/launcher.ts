import { once } from "node:events";
import { createServer } from "node:net";
import type { ModelStatus } from "../core/api/model-status.ts";
import { BadSetting, serverSettings, WORKER_VARIABLES } from "../config/variables.ts";
import { agentHost } from "./coding-agents/host.ts";
import { openDataFolder } from "./data-folder.ts";
import { openFrontDoor } from "./front-door.ts";
import { diskHost } from "./disk-host.ts";
import { startHostServer } from "./host-server.ts";
import { LaunchError } from "./launch-error.ts";
import { startModelHost } from "./model/host.ts";
import { followNetworkSettings } from "./network.ts";
import { relayHost } from "./relay-host.ts";
import { announce, withdraw } from "./presence.ts";
import { startSandboxHost } from "./sandbox/host.ts";
import { serverSecrets } from "./server-secrets.ts";

const LOOPBACK = "127.0.0.1";

export interface WorkerSetting {
  host: string;
  port: number;
  statePath: string;
  variables: Record<string, string>;
  log: (line: string) => void;
}

export interface RunningWorker {
  url: string;
  close(): Promise<void>;
}

export interface LaunchOptions {
  port: number;
  data: string;
  /** In place of `JURY_MODEL`. */
  model?: string;
  /** Serves a team at this address. Everyone then signs in, from loopback too. */
  host?: string;
  /** In place of `JURY_PUBLIC_URL`. */
  publicUrl?: string;
  /** Replaces the operator's key. */
  newKey?: boolean;
  /** Started for a command, which may need no model: none is loaded until a case asks for it. */
  untilIdle?: boolean;
  startWorker: (setting: WorkerSetting) => Promise<RunningWorker>;
  onProgress: (status: ModelStatus) => void;
  log: (line: string) => void;
}

async function checkAddress(host: string, port: number): Promise<void> {
  const probe = createServer();
  try {
    await once(probe.listen(port, host), "listening");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== "EADDRINUSE" && code !== "EACCES") {
      throw new LaunchError(
        `${host} is not an address of this computer. Give --host one, or 0.0.0.0 for all.`,
      );
    }
    const cause = code === "EADDRINUSE" ? "is in use" : "is not open to this user";
    throw new LaunchError(`Port ${port} ${cause}. Choose another with --port, or 0 for any.`);
  }
  await once(probe.close(), "close");
}

/** Only named variables reach the Worker, and never the rest of the user's environment. */
function chosenVariables({ model, publicUrl }: LaunchOptions): Record<string, string> {
  const source: NodeJS.ProcessEnv = {
    ...process.env,
    JURY_MODEL: model ?? process.env.JURY_MODEL,
    JURY_PUBLIC_URL: publicUrl ?? process.env.JURY_PUBLIC_URL,
  };
  const variables = Object.fromEntries(
    WORKER_VARIABLES.flatMap((name) => (source[name] ? [[name, source[name]]] : [])),
  );
  try {
    serverSettings(variables);
  } catch (error) {
    throw error instanceof BadSetting ? new LaunchError(error.message) : error;
  }
  return variables;
}

/** The first request also makes the Worker take up the cases that a stop interrupted. */
async function awaitFirstAnswer(url: string): Promise<void> {
  const response = await fetch(`${url}/api/session`);
  const body = await response.text();
  if (response.status < 500) return;
  throw new Error(`The Worker's first answer was ${response.status}: ${body}`);
}

/** The address by which this computer reaches its own front door. */
function ownUrl(host: string, port: number): string {
  const name = host === "0.0.0.0" || host === "::" ? LOOPBACK : host;
  return `http://${name.includes(":") ? `[${name}]` : name}:${port}`;
}

/** Starts the Worker and the Node host beside it. The model goes on loading afterwards. */
export async function launch(options: LaunchOptions): Promise<RunningWorker> {
  const { data, port, log, untilIdle = false } = options;
  await using started = new AsyncDisposableStack();
  const keep = <Part extends { close(): Promise<void> | void }>(part: Part): Part =>
    started.adopt(part, () => part.close());

  const variables = chosenVariables(options);
  await followNetworkSettings();
  const folder = keep(openDataFolder(data));
  if (folder.backupPath) log(`Copied the data to ${folder.backupPath} before upgrading it`);
  await checkAddress(options.host ?? LOOPBACK, port);

  const team = options.host !== undefined;
  const sandbox = keep(await startSandboxHost({ dataDir: data, shared: team }));
  const spec = untilIdle ? "none" : variables.JURY_MODEL;
  const model = keep(await startModelHost({ spec, onProgress: options.onProgress }));
  const host = keep(
    await startHostServer({
      "/model": model.app,
      "/sandbox": sandbox.app,
      "/disk": diskHost(data),
      "/relay": relayHost(),
      ...(!team && { "/agents": agentHost(sandbox.backend, data) }),
    }),
  );
  const secrets = serverSecrets(data, { team, newKey: options.newKey });
  if (secrets.operatorKey) log(`The operator's key, shown only now: ${secrets.operatorKey}`);

  let { url } = keep(
    await options.startWorker({
      host: LOOPBACK,
      port: team ? 0 : port,
      statePath: folder.statePath,
      variables: {
        ...variables,
        ...secrets.variables,
        JURY_HOST_URL: host.url,
        JURY_HOST_SECRET: host.secret,
      },
      log,
    }),
  );
  await awaitFirstAnswer(url);
  if (options.host !== undefined) {
    url = ownUrl(options.host, keep(await openFrontDoor(options.host, port, url)).port);
  }
  announce(data, { format: 1, url, model: variables.JURY_MODEL ?? "embedded", untilIdle });
  started.defer(() => withdraw(data));

  const running = started.move();
  return { url, close: () => running.disposeAsync() };
}
