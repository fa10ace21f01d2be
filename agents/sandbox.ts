import { DurableObject } from "cloudflare:workers";
import { settingsOf } from "../src/config/mode.ts";
import type { SandboxObject } from "../src/sandbox/for-owner.ts";
import type { Env } from "../src/server/env.ts";
import { monitorOf } from "../src/server/operations/owners.ts";
import { type Answer, answer } from "../src/sandbox/answer.ts";
import { type RunOrigin, CaseRuns } from "../src/sandbox/case-runs.ts";
import { ContainerBackend } from "../src/sandbox/container.ts";
import { ContainerKeeper } from "../src/sandbox/container-keeper.ts";
import {
  ALREADY_INSTALLED,
  type Command,
  type CommandResult,
  SandboxFault,
} from "../src/sandbox/contract.ts";
import { hostBackend } from "../src/sandbox/host-client.ts";
import { OwnerLayers } from "../src/sandbox/owner-layers.ts";
import { RunHistory, type RunSummary } from "../src/sandbox/run-history.ts";
import { openCaseIds } from "../src/server/storage/history.ts";

/** Here a download would share the server's own network and registry passwords. */
const NO_INSTALLS: CommandResult = {
  ...ALREADY_INSTALLED,
  exitCode: 1,
  stderr: "This server installs no packages. Its operator can allow it with JURY_INSTALLS=true.",
};

/** One owner's sandbox. Reach it through src/sandbox/for-owner.ts. */
export class Sandbox extends DurableObject<Env> implements SandboxObject {
  readonly #history = new RunHistory(this.ctx.storage.sql);
  readonly #runs = new CaseRuns();
  readonly #container: ContainerBackend | undefined;
  readonly #layers: OwnerLayers | undefined;
  readonly #keeper = new ContainerKeeper({
    kv: this.ctx.storage.kv,
    lease: async () => monitorOf(this.env).lease(this.ctx.id.toString()),
    release: async () => monitorOf(this.env).release(this.ctx.id.toString()),
    stop: async () => (this.ctx.container?.running ? this.ctx.container.destroy() : undefined),
    hasOpenCase: () => this.#hasOpenCase(),
    setAlarm: (time) => this.ctx.storage.setAlarm(time),
  });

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

  async run(owner: string, command: Command, origin?: RunOrigin): Promise<Answer<CommandResult>> {
    const answered = await answer(() =>
      this.#runs.run(origin, (signal) => this.#run(owner, command, signal)),
    );
    this.#history.add(command, answered);
    return answered;
  }

  async warm(owner: string): Promise<void> {
    const container = this.#container;
    if (!container) return;
    this.ctx.storage.kv.put("warmFor", owner);
    await answer(() => this.#keeper.use(() => container.start({ enableInternet: false }), 0));
  }

  stop(caseId: string): void {
    this.#runs.stop(caseId);
  }

  recentRuns(): RunSummary[] {
    return this.#history.newestFirst();
  }

  override alarm(): Promise<void> {
    return this.#keeper.tick();
  }

  async #run(owner: string, command: Command, signal: AbortSignal): Promise<CommandResult> {
    const [layers, container] = [this.#layers, this.#container];
    const { downloads = false } = command;
    if (!layers) {
      throw new SandboxFault(
        "This Worker has no sandbox. Start it with `npm start`, or deploy it with its container.",
      );
    }
    if (downloads && this.env.JURY_TEAM && !settingsOf(this.env).JURY_INSTALLS) return NO_INSTALLS;
    if (!container) return layers.run(owner, command, signal);
    return this.#keeper.use(async () => {
      await container.start({ enableInternet: downloads });
      return layers.run(owner, command, signal);
    });
  }

  async #hasOpenCase(): Promise<boolean> {
    const owner = this.ctx.storage.kv.get<string>("warmFor");
    return owner !== undefined && (await openCaseIds(this.env, owner).catch(() => [])).length > 0;
  }
}
