import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { build, type Plugin } from "vite";

/** The viewer as one script and one style sheet, with every font and lazy part inside them. */
async function buildViewer(root: string): Promise<Map<string, string | Uint8Array>> {
  const built = await build({
    root,
    configFile: false,
    logLevel: "warn",
    plugins: [react(), tailwindcss()],
    define: { "process.env.NODE_ENV": '"production"' },
    oxc: { jsx: { development: false } },
    build: {
      write: false,
      lib: {
        entry: "export/viewer.tsx",
        formats: ["iife"],
        name: "viewer",
        cssFileName: "viewer",
        fileName: () => "viewer.js",
      },
    },
  });
  const files = [built].flat().flatMap((result) => ("output" in result ? result.output : []));
  return new Map(
    files.map((file) => [`export/${file.fileName}`, "code" in file ? file.code : file.source]),
  );
}

/** Serves /export/viewer.js and /export/viewer.css, from which the page makes an HTML export. */
export function viewerPlugin(): Plugin {
  return {
    name: "code-jury:viewer",
    async generateBundle() {
      if (this.environment.name !== "client") return;
      for (const [fileName, source] of await buildViewer(this.environment.config.root)) {
        this.emitFile({ type: "asset", fileName, source });
      }
    },
    configureServer(server) {
      for (const fileName of ["export/viewer.js", "export/viewer.css"]) {
        server.middlewares.use(`/${fileName}`, (_request, response, next) => {
          buildViewer(server.config.root).then((files) => response.end(files.get(fileName)), next);
        });
      }
    },
  };
}
