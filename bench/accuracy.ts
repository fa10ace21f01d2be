// Is the jury more often right than its model? docs/development/benchmarks.md has the method.
import { fileURLToPath } from "node:url";
import { runnerImport } from "vite";

// The product takes in its prompts and runners at build time, so Node cannot import it unaided.
// The whole run happens within this import, since nothing more can be loaded once it returns.
await runnerImport(fileURLToPath(new URL("accuracy/command.ts", import.meta.url)), {
  configFile: false,
  logLevel: "error",
});
