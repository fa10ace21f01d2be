import { once } from "node:events";
import { request } from "node:http";

export interface Listener<Message> {
  messages: Message[];
  /** Gives the close code. */
  closed: Promise<number>;
  send(message: unknown): void;
  close(): void;
}

/** Opens a WebSocket and keeps the JSON that it receives. */
export async function listen<Message>(url: string): Promise<Listener<Message>> {
  const socket = new WebSocket(url.replace(/^http/, "ws"));
  const messages: Message[] = [];
  socket.addEventListener("message", ({ data }) => messages.push(JSON.parse(data)));
  const closed = new Promise<number>((resolve) => {
    socket.addEventListener("close", ({ code }) => resolve(code));
  });
  await Promise.race([once(socket, "open"), closed]);
  if (socket.readyState !== WebSocket.OPEN) throw new Error(`${url} refused the socket.`);
  return {
    messages,
    closed,
    send: (message) => socket.send(JSON.stringify(message)),
    close: () => socket.close(),
  };
}

export const UPGRADE = {
  connection: "Upgrade",
  upgrade: "websocket",
  "sec-websocket-version": "13",
  "sec-websocket-key": "AAAAAAAAAAAAAAAAAAAAAA==",
};

/** The status of a GET with headers that `fetch` will not send, such as Host and Upgrade. */
export function statusWith(url: string, headers: Record<string, string>): Promise<number> {
  return new Promise((resolve, reject) => {
    const sent = request(url, { headers, agent: false });
    for (const answer of ["response", "upgrade"] as const) {
      sent.on(answer, (response) => {
        resolve(response.statusCode);
        response.socket.destroy();
      });
    }
    sent.on("error", reject).end();
  });
}
