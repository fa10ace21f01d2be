import { startBuiltWorker } from "./built-worker.ts";
import { serveCommand } from "./serve-command.ts";

await serveCommand("npm start --", startBuiltWorker).parseAsync();
