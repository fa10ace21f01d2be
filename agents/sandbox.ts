import { DurableObject } from "cloudflare:workers";
import type { Env } from "../src/env.ts";
import { type Answer, answer } from "../src/sandbox/answer.ts";
import { ContainerBackend } from "../src/sandbox/container.ts";
import { type Command, type CommandResult, SandboxFault } from "../src/sandbox/contract.ts";
import { hostBackend } from "../src/sandbox/host-client.ts";
import { OwnerLayers } from "../src/sandbox/owner-layers.ts";
import { RunHistory, type RunSummary } from "../src/sandbox/run-history.ts";

/** One owner's sandbox. Reach it through src/sandbox/for-owner.ts. */
export class Sandbox extends DurableObject<Env> {
  readonly #history = new RunHistory(this.ctx.storage.sql);
  readonly #container: ContainerBackend | undefined;
  readonly #layers: OwnerLayers | undefined;

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    if (env.JURY_HOST_URL) {
      const host = hostBackend(env.JURY_HOST_URL, env.JURY_HOST_SECRET ?? "");
      this.#layers = new OwnerLayers(host, env.R2_ARTIFACTS);
    } else if (ctx.container) {
      this.#container = new ContainerBackend(ctx.container, env.R2_ARTIFACTS);
      this.#layers = new OwnerLayers(this.#container, env.R2_ARTIFACTS);
    }
  }

  async run(owner: string, command: Command): Promise<Answer<CommandResult>> {
    const answered = await answer(async () => {
      if (!this.#layers) {
        throw new SandboxFault(
          "This Worker has no sandbox. Start it with `npm start`, or deploy it with its container.",
        );
      }
      await this.#container?.start({ enableInternet: command.installs !== undefined });
      return this.#layers.run(owner, command);
    });
    this.#history.add(command, answered);
    return answered;
  }

  async warm(): Promise<void> {
    await this.#container?.start({ enableInternet: false });
  }

  recentRuns(): RunSummary[] {
    return this.#history.newestFirst();
  }
}
