import { join } from "node:path";
import envPaths from "env-paths";
import type { DownloadContext } from "./obtain.ts";

/** Where embedded models come from and are kept, by `HF_ENDPOINT`, `HF_TOKEN` and `JURY_CACHE_DIR`. */
export function downloadSettings(
  variables: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Omit<DownloadContext, "report"> {
  const endpoint = (variables.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  const cache = variables.JURY_CACHE_DIR || envPaths("code-jury", { suffix: "" }).cache;
  return { hub: { endpoint, token: variables.HF_TOKEN, signal }, cacheDir: join(cache, "models") };
}
