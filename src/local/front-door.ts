import { once } from "node:events";
import { type ClientRequest, createServer, type IncomingMessage, request } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { pipeline } from "node:stream";

export interface FrontDoor {
  port: number;
  close(): Promise<void>;
}

/** Miniflare acts on these paths and headers itself, before the Worker's access checks. */
const MINIFLARE_PATH = /^\/(cdn-cgi|__cf_local)/i;
const MINIFLARE_HEADER = /^mf-/;

function passOn(incoming: IncomingMessage, worker: URL): ClientRequest | undefined {
  const url = URL.parse(`${worker.origin}${incoming.url}`);
  if (url?.origin !== worker.origin || MINIFLARE_PATH.test(url.pathname)) return undefined;
  const headers = Object.entries(incoming.headers).filter(([name]) => !MINIFLARE_HEADER.test(name));
  const host = incoming.headers.host ?? "";
  // workerd joins the Host to the path, so a Host with a slash in it would choose the path.
  if (!/^[\w.:[\]-]+$/.test(host)) return undefined;
  // A new connection each time, since a request sent down one that is just closing is lost.
  return request(url, {
    method: incoming.method,
    // Limits go by this header, so a client may not choose it.
    headers: { ...Object.fromEntries(headers), "cf-connecting-ip": incoming.socket.remoteAddress },
    agent: false,
  });
}

function headOf({ statusCode, statusMessage, headersDistinct }: IncomingMessage): string {
  const lines = Object.entries(headersDistinct)
    .filter(([name]) => name !== "transfer-encoding")
    .flatMap(([name, values = []]) => values.map((value) => `${name}: ${value}`));
  return [`HTTP/1.1 ${statusCode} ${statusMessage}`, ...lines, "", ""].join("\r\n");
}

function ignore(): void {}

/** Lets other computers reach a Worker that stays on loopback, and only the Worker. */
export async function openFrontDoor(
  host: string,
  port: number,
  workerUrl: string,
): Promise<FrontDoor> {
  const worker = new URL(workerUrl);
  const sockets = new Set<Socket>();

  const server = createServer((incoming, outgoing) => {
    const passed = passOn(incoming, worker);
    if (!passed) return void outgoing.writeHead(404).end();
    passed.on("response", (answer) => {
      outgoing.writeHead(answer.statusCode ?? 502, answer.headers).flushHeaders();
      pipeline(answer, outgoing, ignore);
    });
    passed.on("error", () => outgoing.headersSent || outgoing.writeHead(502).end());
    outgoing.on("close", () => outgoing.writableFinished || passed.destroy());
    incoming.pipe(passed);
  });
  server.on("upgrade", (incoming, client: Socket, head) => {
    client.on("error", ignore).unshift(head);
    const passed = passOn(incoming, worker);
    if (!passed) return void client.end("HTTP/1.1 404 Not Found\r\n\r\n");
    passed.on("upgrade", (answer, socket, sent) => {
      socket.setNoDelay().unshift(sent);
      client.write(headOf(answer));
      pipeline(client, socket, client, ignore);
    });
    passed.on("response", (answer) => {
      client.write(headOf(answer));
      pipeline(answer, client, ignore);
    });
    passed.on("error", () => client.destroy()).end();
  });
  server.on("connection", (socket) => {
    sockets.add(socket.on("close", () => sockets.delete(socket)));
  });

  await once(server.listen(port, host), "listening");
  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      server.close();
      for (const socket of sockets) socket.destroy();
      await once(server, "close");
    },
  };
}
