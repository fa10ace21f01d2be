import type { AddressInfo } from "node:net";
import { createServer } from "vite";
import { viteConfig } from "../../vite.config.ts";
import type { RunningWorker, WorkerSetting } from "./launcher.ts";
import { DEFAULT_DATA } from "./options.ts";
import { serveCommand } from "./serve-command.ts";

/** Runs the Worker and the page from source, and reloads them on change. */
async function startViteWorker(setting: WorkerSetting): Promise<RunningWorker> {
  const { host, port, statePath, variables } = setting;
  const vite = await createServer({
    ...viteConfig({
      persistState: { path: statePath },
      config(worker) {
        worker.vars = variables;
        // It needs an account, and its presence draws a warning about charges.
        worker.ai = undefined;
      },
    }),
    configFile: false,
    clearScreen: false,
    server: { host, port, strictPort: true, cors: false },
  });
  await vite.listen();
  const address = vite.httpServer?.address() as AddressInfo;
  return { url: `http://${host}:${address.port}`, close: () => vite.close() };
}

// The Vite plugin brings a workerd of its own, which must not share the real data.
await serveCommand("npm run dev --", startViteWorker, `${DEFAULT_DATA}-dev`).parseAsync();
