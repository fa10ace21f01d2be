// Imported before the main file when it runs as a program.
import { runHarness } from "./loading.mjs";
import { CODE, describe, send, startClock } from "./session.mjs";
import { beginTest, endTest, resetWorld } from "./stage.mjs";

// A program that forks itself must not report twice.
process.execArgv = [];
if (CODE.mixesModules) require.main = module;

resetWorld(() => true);
beginTest({}, true);
await runHarness();

process.on("exit", startClock());
process.on("exit", endTest);
process.on("uncaughtExceptionMonitor", (error) => {
  if (process.listenerCount("uncaughtException") > 0) return;
  send({ exception: describe(error), stage: "call" });
});
