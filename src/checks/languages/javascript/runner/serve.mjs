// Loads the code, then runs each test that the supervisor sends.
import { compile, loadedPaths, loadMain } from "./loading.mjs";
import { scopeFor } from "./scope.mjs";
import {
  clearRealTimeout,
  CODE,
  describe,
  framesOf,
  origin,
  realTimeout,
  send,
  startClock,
} from "./session.mjs";
import { beginTest, endTest, resetWorld } from "./stage.mjs";
import { encode, settle } from "./values.mjs";

const { readSync } = process.getBuiltinModule("node:fs");

/** Arguments are encoded on the clock, so huge ones are not watched. */
const WATCHED_NODES = 20_000;
/** Code that loads this quickly is loaded anew for each test, so that tests share none of its state. */
const QUICK_LOAD_MS = 100;
/** In virtual time, how long timers that a test leaves running get to fire. */
const AFTERMATH_MS = 10_000;

const skipFrom = Number(process.argv.splice(2)[0]);
const { setTimeout, setImmediate } = globalThis;
const exit = process.exit.bind(process);
let current = null;

class SystemExit extends Error {}

/** Work that an earlier test or a demonstration left behind has no say in this test. */
function isCurrent() {
  return (origin.getStore() ?? current) === current;
}

function fail(error) {
  if (isCurrent()) current?.reject(error);
}

process.on("uncaughtException", fail);
process.on("unhandledRejection", fail);
process.exit = (code = process.exitCode ?? 0) => {
  const error = new SystemExit(`process.exit(${code}) was called`);
  const byTest = framesOf(error).length === 0;
  if (byTest && code === 0) current?.resolve();
  else if (!current?.isLoad) fail(error);
  throw error;
};

const write = process.stdout.write.bind(process.stdout);
process.stdout.write = (...parts) => !isCurrent() || write(...parts);

/** Waits for callbacks that the code left to run, such as an assertion in a `then`. */
function quiet() {
  current.keepAlive.unref();
  return new Promise((resolve) => {
    realTimeout(resolve, CODE.timeoutMs / 2).unref();
    setTimeout(resolve, AFTERMATH_MS).unref();
    process.once("beforeExit", resolve);
    setImmediate(() => {});
  });
}

/** Runs one load or test. It ends when its work does, or at the first error from any callback. */
async function supervise(work, isLoad) {
  const run = { ...Promise.withResolvers(), isLoad, stage: "setup" };
  run.keepAlive = realTimeout(() => {}, 2 ** 30);
  run.stopClock = startClock();
  current = run;
  origin.run(run, work, run).then(run.resolve, run.reject);
  try {
    return await run.promise;
  } catch (error) {
    send({ exception: describe(error), stage: run.stage });
    return undefined;
  } finally {
    run.stopClock();
    clearRealTimeout(run.keepAlive);
    process.removeAllListeners("beforeExit");
    process.exitCode = 0;
    current = null;
  }
}

async function runCall(test, loaded, run) {
  let watched = [];
  let before = [];
  const steps = {
    watch(values) {
      watched = values;
      before = values.map((value) => encode(value, WATCHED_NODES));
      return values;
    },
    async call(compute) {
      run.stage = "call";
      const value = await settle((await compute())[0]);
      await (test.prints === undefined ? new Promise(setImmediate) : quiet());
      if (run !== current) return;
      run.stopClock();
      const after = watched.map((each) => encode(each, WATCHED_NODES));
      send({ value: encode(value), before, after });
    },
    async expected(compute) {
      run.stage = "expected";
      const value = await settle((await compute())[0]);
      if (run === current) send({ expected: encode(value) });
    },
  };
  await compile(test.source, scopeFor(loaded, fail, steps).names)();
}

async function runScript(test, loaded, run) {
  run.stage = "call";
  const scope = scopeFor(loaded, fail, {});
  await compile(test.source, scope.names)();
  await scope.runDefinedTests();
  await quiet();
  if (process.exitCode) scope.names.assert.fail(`The exit code was set to ${process.exitCode}`);
}

/** A blocking read, since an open stream would keep the event loop from ever going quiet. */
function nextTest() {
  const chunks = [];
  while (chunks.at(-1)?.at(-1) !== 10) {
    const chunk = Buffer.allocUnsafe(65_536);
    const length = readSync(3, chunk);
    if (length === 0) exit(0);
    chunks.push(chunk.subarray(0, length));
  }
  return JSON.parse(Buffer.concat(chunks).toString());
}

async function serve() {
  resetWorld(isCurrent);
  const began = process.uptime();
  let loaded = await supervise(() => loadMain(skipFrom), true);
  const isQuick = (process.uptime() - began) * 1000 < QUICK_LOAD_MS;
  const reloads = CODE.harness || (isQuick && loadedPaths.size === 1);
  if (loaded?.demoFailure) send({ demoFailure: describe(loaded.demoFailure) });
  send({ done: true });

  for (let count = 0; ; count++) {
    const test = nextTest();
    await supervise(async (run) => {
      if (count > 0) resetWorld(isCurrent);
      if (reloads && count > 0) loaded = await origin.run({}, loadMain, skipFrom);
      beginTest(test, CODE.fresh);
      await (test.form === "call" ? runCall : runScript)(test, loaded, run);
    }, false);
    endTest();
    send({ done: true });
  }
}

void serve();
