import { once } from "node:events";
import { createServer } from "node:net";
import type { ModelStatus } from "../core/api/model-status.ts";
import { MODEL_VARIABLES } from "../models/variables.ts";
import { openDataFolder } from "./data-folder.ts";
import { startHostServer } from "./host-server.ts";
import { LaunchError } from "./launch-error.ts";
import { startModelHost } from "./model/host.ts";
import { startSandboxHost } from "./sandbox/host.ts";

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
  startWorker: (setting: WorkerSetting) => Promise<RunningWorker>;
  onProgress: (status: ModelStatus) => void;
  log: (line: string) => void;
}

async function checkPort(port: number): Promise<void> {
  const probe = createServer();
  try {
    await once(probe.listen(port, LOOPBACK), "listening");
  } catch (error) {
    const busy = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
    const cause = busy ? "is in use" : "is not open to this user";
    throw new LaunchError(`Port ${port} ${cause}. Choose another with --port, or 0 for any.`);
  }
  await once(probe.close(), "close");
}

/** Only named variables reach the Worker, and never the rest of the user's environment. */
function chosenVariables(model: string | undefined): Record<string, string> {
  const source: NodeJS.ProcessEnv = { ...process.env, JURY_MODEL: model ?? process.env.JURY_MODEL };
  return Object.fromEntries(
    MODEL_VARIABLES.flatMap((name) => (source[name] ? [[name, source[name]]] : [])),
  );
}

/** The first request also makes the Worker take up the cases that a stop interrupted. */
async function awaitFirstAnswer(url: string): Promise<void> {
  const response = await fetch(`${url}/api/health`);
  const body = await response.text();
  if (!response.ok) throw new Error(`The Worker's first answer was ${response.status}: ${body}`);
}

/** Starts the Worker and the Node host beside it. The model goes on loading afterwards. */
export async function launch(options: LaunchOptions): Promise<RunningWorker> {
  await using started = new AsyncDisposableStack();
  const keep = <Part extends { close(): Promise<void> | void }>(part: Part): Part =>
    started.adopt(part, () => part.close());

  const folder = keep(openDataFolder(options.data));
  if (folder.backupPath) options.log(`Copied the data to ${folder.backupPath} before upgrading it`);
  await checkPort(options.port);

  const variables = chosenVariables(options.model);
  const sandbox = keep(await startSandboxHost({ dataDir: options.data }));
  const model = keep(
    await startModelHost({ spec: variables.JURY_MODEL, onProgress: options.onProgress }),
  );
  const host = keep(await startHostServer({ "/model": model.app, "/sandbox": sandbox.app }));
  const { url } = keep(
    await options.startWorker({
      host: LOOPBACK,
      port: options.port,
      statePath: folder.statePath,
      variables: { ...variables, JURY_HOST_URL: host.url, JURY_HOST_SECRET: host.secret },
      log: options.log,
    }),
  );
  await awaitFirstAnswer(url);

  const running = started.move();
  return { url, close: () => running.disposeAsync() };
}
