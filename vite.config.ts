import { resolve } from "node:path";
import { cloudflare, type PluginConfig } from "@cloudflare/vite-plugin";
import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import agents from "agents/vite";
import type { UserConfig } from "vite";
import { describeSchemas } from "./scripts/describe-schemas.ts";
import { viewerPlugin } from "./web/export/viewer-plugin.ts";

const root = import.meta.dirname;

process.env.WRANGLER_SEND_METRICS = "false";
process.env.CLOUDFLARE_CF_FETCH_ENABLED = "false";
// The plugin would otherwise serve a data explorer outside the app's access checks.
process.env.X_LOCAL_EXPLORER = "false";

/** `npm run dev` passes in where the data and the Node host are. */
export function viteConfig(worker: PluginConfig = {}): UserConfig {
  return {
    root: resolve(root, "web"),
    cacheDir: resolve(root, "node_modules/.vite"),
    // Cached evidence must not outlive the code that made it.
    define: { "import.meta.env.JURY_BUILD_ID": JSON.stringify(crypto.randomUUID()) },
    build: {
      outDir: resolve(root, "dist"),
      emptyOutDir: true,
      reportCompressedSize: false,
      // The page's content security policy allows no fonts in data URLs.
      assetsInlineLimit: 0,
    },
    plugins: [
      describeSchemas(),
      agents(),
      react(),
      tailwindcss(),
      viewerPlugin(),
      cloudflare({
        configPath: resolve(root, "wrangler.jsonc"),
        remoteBindings: false,
        inspectorPort: false,
        ...worker,
      }),
    ],
  };
}

export default viteConfig();
