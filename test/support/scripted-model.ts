import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

export interface ModelCall {
  role: string;
  seat: string;
  turn: string;
  model: string;
  /** The text of every message, joined. */
  prompt: string;
  /** The names of the tools on offer. */
  tools: string[];
  /** What the tools that were called earlier in this turn gave. */
  toolResults: string[];
  /** Set once the caller has hung up before the end of the reply. */
  aborted: boolean;
}

export interface Reply {
  text?: string;
  toolCalls?: { name: string; input: unknown }[];
  /** An HTTP error in place of a reply, with `text` as its message. */
  status?: number;
  headers?: Record<string, string>;
  delayMs?: number;
  chunkDelayMs?: number;
  /** Sends the first half of the text, and the rest once this is released. */
  hold?: Hold;
  /** Sends the first half of the text, and then breaks the connection. */
  cut?: boolean;
  finishReason?: "stop" | "length";
}

type Answer = string | Reply | undefined;
type Responder = (call: ModelCall) => Answer | Promise<Answer>;

/** A function of the call, or replies by turn. What it leaves out gets a reply that says nothing. */
export type Script = Responder | Record<string, Answer | Responder>;

export interface ScriptedModel {
  /** For `JURY_BASE_URL`. */
  url: string;
  /** The variables that make a server use this model. */
  env: Record<string, string>;
  calls: ModelCall[];
  /** Replaces the script and forgets the calls, so that tests can share one server. */
  use(script: Script): void;
  close(): Promise<void>;
}

export class Hold {
  readonly #reached = Promise.withResolvers<void>();
  readonly #released = Promise.withResolvers<void>();
  /** Settles when a reply first waits here. */
  readonly reached = this.#reached.promise;

  wait(): Promise<void> {
    this.#reached.resolve();
    return this.#released.promise;
  }

  release(): void {
    this.#released.resolve();
  }
}

export function fenced(language: string, code: string): string {
  return `\`\`\`${language}\n${code.trim()}\n\`\`\``;
}

interface ChatRequest {
  model: string;
  stream?: boolean;
  messages: { role: string; content: string | { text?: string }[] | null }[];
  tools?: { function: { name: string } }[];
}

function readCall(request: IncomingMessage, body: ChatRequest): ModelCall {
  const header = (name: string): string => String(request.headers[`x-jury-${name}`] ?? "");
  const textOf = ({ content }: ChatRequest["messages"][number]): string =>
    Array.isArray(content) ? content.map((part) => part.text ?? "").join("") : (content ?? "");
  return {
    role: header("role"),
    seat: header("seat"),
    turn: header("turn"),
    model: body.model,
    prompt: body.messages.map(textOf).join("\n\n"),
    tools: body.tools?.map((tool) => tool.function.name) ?? [],
    toolResults: body.messages.filter(({ role }) => role === "tool").map(textOf),
    aborted: false,
  };
}

async function replyTo(call: ModelCall, script: Script): Promise<Reply> {
  const entry = typeof script === "function" ? script : script[call.turn];
  const answer = typeof entry === "function" ? await entry(call) : entry;
  return typeof answer === "object" ? answer : { text: answer ?? "Nothing to add." };
}

function sendError(response: ServerResponse, { status = 500, headers, text }: Reply): void {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(JSON.stringify({ error: { message: text ?? `Scripted error ${status}` } }));
}

async function sendReply(
  response: ServerResponse,
  call: ModelCall,
  reply: Reply,
  stream: boolean,
): Promise<void> {
  const content = reply.text ?? "";
  const tool_calls = reply.toolCalls?.map(({ name, input }, index) => ({
    index,
    id: `call-${call.toolResults.length + index}`,
    type: "function",
    function: { name, arguments: JSON.stringify(input) },
  }));
  const finish_reason = tool_calls ? "tool_calls" : (reply.finishReason ?? "stop");
  const usage = {
    prompt_tokens: Math.ceil(call.prompt.length / 4),
    completion_tokens: Math.ceil(content.length / 4),
  };
  const body = (choice: object, rest: object = {}): string =>
    JSON.stringify({ id: "reply", model: call.model, choices: [{ index: 0, ...choice }], ...rest });

  if (!stream) {
    await reply.hold?.wait();
    response.writeHead(200, { "content-type": "application/json" });
    const message = { role: "assistant", content, tool_calls };
    response.end(body({ message, finish_reason }, { usage }));
    return;
  }

  response.writeHead(200, { "content-type": "text/event-stream" });
  const send = (data: string): boolean => response.write(`data: ${data}\n\n`);
  const chunks = content.match(/.{1,16}/gsu) ?? [""];
  for (const [index, chunk] of chunks.entries()) {
    if (index === chunks.length >> 1) await reply.hold?.wait();
    if (index === chunks.length >> 1 && reply.cut) return void response.socket?.end();
    if (reply.chunkDelayMs) await sleep(reply.chunkDelayMs);
    send(body({ delta: { role: "assistant", content: chunk } }));
  }
  if (tool_calls) send(body({ delta: { tool_calls } }));
  send(body({ delta: {}, finish_reason }, { usage }));
  send("[DONE]");
  response.end();
}

/** An OpenAI-compatible model that answers by who is asking and why, never by the order of calls. */
export async function startScriptedModel(first: Script): Promise<ScriptedModel> {
  let script = first;
  const calls: ModelCall[] = [];

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.url !== "/v1/chat/completions") return sendError(response, { status: 404 });
    const body = (await json(request)) as ChatRequest;
    const call = readCall(request, body);
    calls.push(call);
    response.on("close", () => {
      call.aborted = !response.writableEnded;
    });
    const reply = await replyTo(call, script);
    if (reply.delayMs) await sleep(reply.delayMs);
    if (reply.status) return sendError(response, reply);
    await sendReply(response, call, reply, body.stream === true);
  }

  const server = createServer((request, response) => {
    answer(request, response).catch((error: unknown) => {
      console.error("The model's script failed:", error);
      response.destroy();
    });
  });
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;

  return {
    url,
    env: { JURY_MODEL: "compatible:scripted", JURY_BASE_URL: url, JURY_API_KEY: "scripted-key" },
    calls,
    use(next) {
      script = next;
      calls.length = 0;
    },
    async close() {
      if (!server.listening) return;
      server.close();
      server.closeAllConnections();
      await once(server, "close");
    },
  };
}
