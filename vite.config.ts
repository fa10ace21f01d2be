import { resolve } from "node:path";
import { cloudflare } from "@cloudflare/vite-plugin";
import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import agents from "agents/vite";
import { defineConfig } from "vite";

const root = import.meta.dirname;

export default defineConfig({
  root: resolve(root, "web"),
  cacheDir: resolve(root, "node_modules/.vite"),
  build: { outDir: resolve(root, "dist"), emptyOutDir: true, reportCompressedSize: false },
  plugins: [
    agents(),
    react(),
    tailwindcss(),
    cloudflare({ configPath: resolve(root, "wrangler.jsonc"), remoteBindings: false }),
  ],
});
