import { Hono } from "hono";
import { answer } from "../../sandbox/answer.ts";
import type { Command } from "../../sandbox/contract.ts";
import { openSandbox, type SandboxOptions } from "./open.ts";

export interface SandboxHost {
  app: Hono;
  close(): Promise<void>;
}

/** Serves this machine's sandbox to the Worker. Whoever mounts it must check the host's secret. */
export async function startSandboxHost(options: SandboxOptions): Promise<SandboxHost> {
  const backend = await openSandbox(options);
  const reply = async <T>(work: () => Promise<T>): Promise<Response> =>
    Response.json(await answer(work));

  const app = new Hono();
  app.get("/status", () => reply(() => backend.status()));
  app.post("/run", ({ req }) =>
    reply(async () => backend.run(await req.json<Command>(), req.raw.signal)),
  );
  app.post("/missing-layers", ({ req }) =>
    reply(async () => backend.missingLayers(await req.json<string[]>())),
  );
  app.put("/layers/:id", ({ req }) =>
    reply(() => backend.addLayer(req.param("id"), req.raw.body ?? new Blob([]).stream())),
  );
  return { app, close: () => backend.close() };
}
