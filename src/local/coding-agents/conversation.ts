// One coding agent in its jail, spoken to through the Agent Client Protocol.
import { Readable, Writable } from "node:stream";
import { setImmediate as settle } from "node:timers/promises";
import * as acp from "@agentclientprotocol/sdk/unstable";
import { z } from "zod";
import manifest from "../../../package.json" with { type: "json" };
import { PROJECT_LIMITS } from "../../core/api/projects.ts";
import type { Change } from "../../core/record/files.ts";
import type { Unread } from "../../core/read/replies/proposal.ts";
import type { WorkingCopy } from "../../sandbox/contract.ts";
import type { Attended } from "../sandbox/attended.ts";
import type { LocalBackend } from "../sandbox/local-backend.ts";
import { readNetworkSettings } from "../sandbox/registry-settings.ts";
import type { AgentFacts } from "./catalogue.ts";
import { ownPorts } from "./own-ports.ts";
import { SignIn } from "./sign-in.ts";

const LIMITS = { timeoutMs: 0, outputBytes: 0, memoryMb: 8192, diskMb: 4096 };
const NO_COPY: WorkingCopy = { files: {}, paths: [], edits: { files: {} } };

const Inspection = z.object({
  change: z.union([
    z.object({ refused: z.string() }),
    z.object({
      bytes: z.record(z.string(), z.base64()),
      executable: z.record(z.string(), z.boolean()),
      removed: z.array(z.string()),
    }),
  ]),
  signIn: z.array(z.string()),
});

export class Conversation {
  readonly signIn: SignIn;
  readonly jail: Attended;
  /** The part of the prompt that it has been told already. */
  told = "";
  /** What the session has cost so far, in dollars, where the agent says. */
  cost: number | undefined;
  onUpdate: (update: acp.SessionUpdate) => void = () => {};
  readonly #connection: acp.ClientConnection;
  #sessionId: string | undefined;

  static async start(
    backend: LocalBackend,
    facts: AgentFacts,
    { argv, readable }: { argv: string[]; readable: string[] },
    { paths, edits, ...tree }: WorkingCopy = NO_COPY,
  ): Promise<Conversation> {
    const network = readNetworkSettings();
    const signIn = new SignIn(facts, network.env);
    const env = { ...tree.env, ...signIn.env, HOME: "/tmp/home", TMPDIR: "/tmp", NO_COLOR: "1" };
    const jail = await backend.attend(
      { ...tree, argv, env, limits: { ...LIMITS } },
      {
        readable: [...readable, ...network.paths],
        closedPorts: ownPorts(),
        home: signIn.files,
        paths,
        edits,
        most: { files: PROJECT_LIMITS.filesInReply, bytes: PROJECT_LIMITS.changedFileBytes },
      },
    );
    return new Conversation(jail, signIn);
  }

  private constructor(jail: Attended, signIn: SignIn) {
    this.jail = jail;
    this.signIn = signIn;
    const output = Readable.toWeb(jail.output) as ReadableStream<Uint8Array>;
    this.#connection = acp
      .client({ name: manifest.name })
      .onNotification("session/update", ({ params }) => this.onUpdate(params.update))
      .onRequest("session/request_permission", ({ params: { options } }) => {
        // The jail decides what it can do, so whatever it asks for is allowed.
        const option =
          options.find(({ kind }) => kind === "allow_once") ??
          options.find(({ kind }) => kind === "allow_always");
        return {
          outcome: option
            ? { outcome: "selected", optionId: option.optionId }
            : { outcome: "cancelled" },
        };
      })
      .connect(acp.ndJsonStream(Writable.toWeb(jail.input), output));
    void jail.ended.then(() => this.#connection.close());
  }

  get isOpen(): boolean {
    return !this.#connection.signal.aborted;
  }

  async prompt(text: string): Promise<acp.PromptResponse> {
    const { agent } = this.#connection;
    const sessionId = (this.#sessionId ??= await this.#openSession());
    const response = await agent.request("session/prompt", {
      sessionId,
      prompt: [{ type: "text", text }],
    });
    // Updates that came just before the response may still be on their way to the handler.
    await settle();
    return response;
  }

  /** How its copy now differs from the code that was brought. */
  async change(): Promise<Change | Unread> {
    const { change, signIn } = Inspection.parse(JSON.parse(await this.jail.inspect()));
    this.signIn.learn(signIn);
    const refused = (cause: string): Unread => ({
      unreadable: this.signIn.hide(cause),
      correctable: true,
    });
    if ("refused" in change) return refused(change.refused);
    const [path] =
      Object.entries(change.bytes).find(([name, base64]) =>
        [Buffer.from(name), Buffer.from(base64, "base64")].some((bytes) => this.signIn.isIn(bytes)),
      ) ?? [];
    if (path !== undefined)
      return refused(`${path} holds a part of the agent's own sign-in, which no patch may hold.`);
    return { files: {}, ...change };
  }

  end(): void {
    this.#connection.close();
    this.jail.end();
  }

  /** It is offered none of our files or terminals, so all that it does happens in its jail. */
  async #openSession(): Promise<string> {
    const { agent } = this.#connection;
    const { authMethods = [] } = await agent.request("initialize", {
      protocolVersion: acp.PROTOCOL_VERSION,
      clientInfo: { name: manifest.name, version: manifest.version },
      clientCapabilities: {},
    });
    const open = async (): Promise<string> =>
      (await agent.request("session/new", { cwd: this.jail.workspace, mcpServers: [] })).sessionId;
    try {
      return await open();
    } catch (error) {
      // Some use a key from their environment only once they are told to. Other ways would open a browser.
      const byKey = authMethods.find(({ id }) => /api.?key/i.test(id));
      const hasKey = Object.keys(this.signIn.env).some((name) => name.endsWith("API_KEY"));
      if (!wantsSignIn(error) || !byKey || !hasKey) throw error;
      await agent.request("authenticate", { methodId: byKey.id });
      return open();
    }
  }
}

export function wantsSignIn(error: unknown): boolean {
  return error instanceof acp.RequestError && error.code === acp.RequestError.authRequired().code;
}
