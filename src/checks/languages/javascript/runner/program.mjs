// Imported before the main file when it runs as a program.
import "./loading.mjs";
import { CODE, describe, send, startClock } from "./session.mjs";

// A program that forks itself must not report twice.
process.execArgv = [];
if (CODE.mixesModules) require.main = module;

process.on("exit", startClock());
process.on("uncaughtExceptionMonitor", (error) => {
  if (process.listenerCount("uncaughtException") > 0) return;
  send({ exception: describe(error), stage: "call" });
});
