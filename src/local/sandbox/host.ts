import { Hono } from "hono";
import { answer } from "../../sandbox/answer.ts";
import type { Command } from "../../sandbox/contract.ts";
import type { LocalBackend } from "./local-backend.ts";
import { openSandbox, type SandboxOptions } from "./open.ts";
import { slotsForMachine } from "./slots.ts";

export interface SandboxHost {
  app: Hono;
  backend: LocalBackend;
  close(): Promise<void>;
}

/** Serves this machine's sandbox to the Worker. Whoever mounts it must check the host's secret. */
export async function startSandboxHost(options: SandboxOptions): Promise<SandboxHost> {
  const backend = await openSandbox(options);
  const slots = slotsForMachine();
  const reply = async <T>(work: () => Promise<T>): Promise<Response> =>
    Response.json(await answer(work));

  const app = new Hono();
  app.get("/status", () => reply(() => backend.status()));
  app.post("/run", ({ req }) =>
    reply(async () => {
      const command = await req.json<Command>();
      const client = req.header("x-jury-client") ?? "";
      return slots.run(client, () => backend.run(command, req.raw.signal));
    }),
  );
  app.post("/missing-layers", ({ req }) =>
    reply(async () => backend.missingLayers(await req.json<string[]>())),
  );
  app.post("/remove-layers", ({ req }) =>
    reply(async () => backend.removeLayers(await req.json<string[]>()).then(() => null)),
  );
  app.put("/layers/:id", ({ req }) =>
    reply(() => backend.addLayer(req.param("id"), req.raw.body ?? new Blob([]).stream())),
  );
  return { app, backend, close: () => backend.close() };
}
