// Is the jury more often right than its model? docs/benchmarks.md has the method.
import { fileURLToPath } from "node:url";
import { runnerImport } from "vite";

// The product takes in its prompts and runners at build time, so Node cannot import it unaided.
const { module } = await runnerImport<typeof import("./accuracy/command.ts")>(
  fileURLToPath(new URL("accuracy/command.ts", import.meta.url)),
  { configFile: false, logLevel: "error" },
);
await module.main(process.argv);
