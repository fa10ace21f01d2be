import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { exportJWK, generateKeyPair, type JWTPayload, SignJWT } from "jose";
import { NewKey } from "../../../src/core/api/access.ts";
import { CaseView } from "../../../src/core/api/cases.ts";
import { fenced } from "../../support/scripted-model.ts";

export const ADD = fenced("python", "def add(a, b):\n    return a + b");
export const FILING = { task: "Write add(a, b) in Python. add(2, 3) gives 5.", preset: "quick" };
export const TASK = {
  type: "solution_validation",
  language: "python",
  code: "one = 1",
  tests: ["assert one == 1"],
};

export interface Answer {
  status: number;
  headers: Headers;
  text: string;
  /** The JSON of an answer that has it. */
  body: ReturnType<typeof JSON.parse>;
}

/** Someone who calls the server, with whatever headers say who they are. */
export class Visitor {
  readonly url: string;
  readonly headers: Record<string, string>;
  keyId = "";

  constructor(url: string, headers: Record<string, string> = {}) {
    this.url = url;
    this.headers = headers;
  }

  static withKey(url: string, key: string): Visitor {
    return new Visitor(url, { authorization: `Bearer ${key}` });
  }

  get key(): string {
    return this.headers.authorization?.replace("Bearer ", "") ?? "";
  }

  /** `call` is a method and a path, as in "GET /api/cases". */
  async ask(call: string, body?: unknown, more: Record<string, string> = {}): Promise<Answer> {
    const [method, path] = call.split(" ");
    const sent = typeof body === "string" || body instanceof Blob ? body : JSON.stringify(body);
    const init = { method, body: sent, headers: { ...this.headers, ...more } };
    const response = await fetch(this.url + path, init);
    const { status, headers } = response;
    const text = await response.text();
    const isJson = headers.get("content-type")?.startsWith("application/json");
    return { status, headers, text, body: isJson ? JSON.parse(text) : undefined };
  }

  /** Such as "403 missing_scope", or "200". */
  async outcome(call: string, body?: unknown, more?: Record<string, string>): Promise<string> {
    const answer = await this.ask(call, body, more);
    return [answer.status, answer.body?.error?.code].filter(Boolean).join(" ");
  }

  /** The visitor's own, unless the request names another owner. */
  async makeKey(request: object = {}): Promise<Visitor> {
    const { owner } = (await this.ask("GET /api/session")).body.user;
    const made = NewKey.parse(
      (await this.ask("POST /api/keys", { name: "test", owner, ...request })).body,
    );
    return Object.assign(Visitor.withKey(this.url, made.key), { keyId: made.id });
  }

  async signIn(): Promise<Visitor> {
    const { headers } = await new Visitor(this.url).ask("POST /api/session", { key: this.key });
    return new Visitor(this.url, { cookie: headers.get("set-cookie")?.split(";")[0] ?? "" });
  }

  async tried(filing: object = FILING): Promise<CaseView> {
    const { body } = await this.ask("POST /api/cases", filing);
    return CaseView.parse((await this.ask(`GET /api/cases/${body.id}?wait=45`)).body);
  }

  async ran(task: object = TASK): Promise<{ id: string; status: string; cached: boolean }> {
    const { body } = await this.ask("POST /api/orchestrate", task);
    return (await this.ask(`GET /api/tasks/${body.taskId}?wait=45`)).body;
  }

  async listen(
    path: string,
  ): Promise<{ socket: WebSocket; heard: string[]; closed: Promise<number> }> {
    const options = { headers: this.headers } as never;
    const socket = new WebSocket((this.url + path).replace(/^http/, "ws"), options);
    const heard: string[] = [];
    socket.addEventListener("message", ({ data }) => heard.push(data));
    const closed = once(socket, "close").then(([event]) => event.code);
    await once(socket, "open");
    // workerd is slow to finish closing a socket that never spoke.
    socket.send(JSON.stringify({ type: "follow", after: 0 }));
    return { socket, heard, closed };
  }
}

/** The outside world on one loopback port: Access's key set, a webhook, and paths that redirect. */
export async function startOutside() {
  const { publicKey, privateKey } = await generateKeyPair("RS256");
  const keys = [{ ...(await exportJWK(publicKey)), kid: "one", alg: "RS256" }];
  const requests: { path: string; headers: IncomingHttpHeaders; body: string }[] = [];
  const redirects = new Map<string, string>();
  const failOnce = new Set<string>();
  const server = createServer((request, response) => {
    const path = request.url ?? "";
    const [, first = "", ...rest] = path.split("/");
    void text(request).then((body) => {
      if (failOnce.delete(path)) return response.writeHead(503).end();
      requests.push({ path, headers: request.headers, body });
      const location = [redirects.get(first), ...rest].join("/");
      if (redirects.has(first)) return response.writeHead(307, { location }).end();
      return response.end(JSON.stringify({ keys }));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  function token(claims: JWTPayload, key = privateKey): Promise<string> {
    const usual = { iss: origin, aud: ["jury"], exp: Math.floor(Date.now() / 1000) + 600 };
    return new SignJWT({ ...usual, ...claims })
      .setProtectedHeader({ alg: "RS256", kid: "one" })
      .sign(key);
  }
  const close = (): void => server.close().closeAllConnections();
  return { origin, requests, redirects, failOnce, token, close };
}
