import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { bearerAuth } from "hono/bearer-auth";

export interface HostServer {
  url: string;
  secret: string;
  close(): Promise<void>;
}

/** Serves the Worker what Cloudflare would: on loopback, behind a secret made for this start. */
export async function startHostServer(mounts: Record<string, Hono>): Promise<HostServer> {
  const secret = randomBytes(32).toString("hex");
  const app = new Hono().use(bearerAuth({ token: secret }));
  for (const [path, mounted] of Object.entries(mounts)) app.route(path, mounted);

  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  const server = createServer((request, response) => void listener(request, response));
  // workerd reuses idle connections, and a request sent down one that is just closing is lost.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;

  return {
    url: `http://127.0.0.1:${port}`,
    secret,
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, "close");
    },
  };
}
