import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { convertV4MiniflareOptions, Miniflare, type V4WorkerOptions } from "miniflare";
import { z } from "zod";
import type { RunningWorker, WorkerSetting } from "./launcher.ts";
import { tetherWorkerd } from "./tether.ts";

const BUILT = join(import.meta.dirname, "../../dist/code_jury");

const Bindings = <Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodArray<z.ZodObject<Shape & { binding: z.ZodString }>> =>
  z.array(z.object({ ...shape, binding: z.string() }));

/** The parts of wrangler.jsonc, as the build rewrites it, that a laptop can supply. */
const Config = z.object({
  name: z.string(),
  main: z.string(),
  compatibility_date: z.string(),
  compatibility_flags: z.array(z.string()),
  assets: z.object({ binding: z.string(), directory: z.string() }),
  durable_objects: z.object({
    bindings: z.array(z.object({ name: z.string(), class_name: z.string() })),
  }),
  workflows: Bindings({ name: z.string(), class_name: z.string() }),
  queues: z.object({
    producers: Bindings({ queue: z.string() }),
    consumers: z.array(
      z.object({
        queue: z.string(),
        max_batch_size: z.number(),
        max_batch_timeout: z.number(),
        max_retries: z.number().optional(),
        dead_letter_queue: z.string().optional(),
      }),
    ),
  }),
  r2_buckets: Bindings({ bucket_name: z.string() }),
  kv_namespaces: Bindings({}),
  d1_databases: Bindings({}),
  artifacts: Bindings({ namespace: z.string() }).default([]),
});

function byBinding<Item extends { binding: string }, Value>(
  items: Item[],
  value: (item: Item) => Value,
): Record<string, Value> {
  return Object.fromEntries(items.map((item) => [item.binding, value(item)]));
}

/** The Artifacts simulator refuses to start without git 2.32, and the binding is optional. */
function hasRecentGit(): boolean {
  const { stdout } = spawnSync("git", ["--version"], { encoding: "utf8" });
  const version = /\d+\.\d+/.exec(stdout)?.[0] ?? "0";
  return version.localeCompare("2.32", "en", { numeric: true }) >= 0;
}

function workerOptions(variables: Record<string, string>): V4WorkerOptions {
  const config = Config.parse(JSON.parse(readFileSync(join(BUILT, "wrangler.json"), "utf8")));
  const chunks = readdirSync(BUILT, { recursive: true, encoding: "utf8" }).filter(
    (file) => file.endsWith(".js") && file !== config.main,
  );
  return {
    name: config.name,
    compatibilityDate: config.compatibility_date,
    compatibilityFlags: config.compatibility_flags,
    rootPath: BUILT,
    modulesRoot: BUILT,
    modules: [config.main, ...chunks].map((file) => ({
      type: "ESModule",
      path: join(BUILT, file),
    })),
    bindings: variables,
    assets: {
      binding: config.assets.binding,
      directory: join(BUILT, config.assets.directory),
      run_worker_first: true,
      routerConfig: { has_user_worker: true },
      assetConfig: { not_found_handling: "single-page-application" },
    },
    durableObjects: Object.fromEntries(
      config.durable_objects.bindings.map(({ name, class_name }) => [
        name,
        { className: class_name, useSQLite: true },
      ]),
    ),
    workflows: byBinding(config.workflows, ({ name, class_name }) => ({
      name,
      className: class_name,
    })),
    queueProducers: byBinding(config.queues.producers, ({ queue }) => queue),
    queueConsumers: Object.fromEntries(
      config.queues.consumers.map((consumer) => [
        consumer.queue,
        {
          maxBatchSize: consumer.max_batch_size,
          maxBatchTimeout: consumer.max_batch_timeout,
          maxRetries: consumer.max_retries,
          deadLetterQueue: consumer.dead_letter_queue,
        },
      ]),
    ),
    r2Buckets: byBinding(config.r2_buckets, ({ bucket_name }) => bucket_name),
    kvNamespaces: byBinding(config.kv_namespaces, ({ binding }) => binding),
    d1Databases: byBinding(config.d1_databases, ({ binding }) => binding),
    artifacts: byBinding(hasRecentGit() ? config.artifacts : [], ({ namespace }) => ({
      namespace,
    })),
  };
}

/** Runs what `vite build` made, in workerd. */
export async function startBuiltWorker(setting: WorkerSetting): Promise<RunningWorker> {
  tetherWorkerd();
  // Finished objects and Workflows hold native memory that only a full collection frees, and V8,
  // which does not see that memory, would seldom make one.
  process.env.MINIFLARE_WORKERD_V8_FLAGS ??= "--gc-global";
  const miniflare = new Miniflare(
    convertV4MiniflareOptions({
      host: setting.host,
      port: setting.port,
      resourcePersistencePath: join(setting.statePath, "v3"),
      cf: false,
      logRequests: false,
      telemetry: { enabled: false },
      handleStructuredLogs({ message }) {
        // workerd remarks that a V8 flag spoils its compile cache, which no user can act on.
        if (!message.includes("NOSENTRY per-isolate bootstrap")) setting.log(message);
      },
      workers: [workerOptions(setting.variables)],
    }),
  );
  try {
    const { origin } = await miniflare.ready;
    return { url: origin, close: () => miniflare.dispose() };
  } catch (error) {
    await miniflare.dispose().catch(() => undefined);
    throw error;
  }
}
