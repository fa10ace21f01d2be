// Loads the code, then runs each test that the supervisor sends.
import { compile, importTest, loadedPaths, loadMain } from "./loading.mjs";
import { failures, tally } from "./reporter.mjs";
import { consoleAssert, fileOf, namesFor } from "./scope.mjs";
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
import { newWatcher } from "./watching.mjs";

const { fail: assertionFails } = process.getBuiltinModule("node:assert");
const { readSync } = process.getBuiltinModule("node:fs");

/** Code that loads this quickly is loaded anew for each test, so that tests share none of its state. */
const QUICK_LOAD_MS = 100;
/** In virtual time, how long timers that a test leaves running get to fire. */
const AFTERMATH_MS = 10_000;

const skipFrom = Number(process.argv.splice(2)[0]);
const { setTimeout, setImmediate } = globalThis;
const exit = process.exit.bind(process);
let current = null;
/** The load that the test in hand runs on. */
let lastLoad = null;

class SystemExit extends Error {}

/** Work that an earlier test or a demonstration left behind has no say in this test. */
function isCurrent() {
  return (origin.getStore() ?? current) === current;
}

function fail(error) {
  if (isCurrent() && current) current.reject(error);
  else if ((origin.getStore() ?? lastLoad) === lastLoad) send({ demoFailure: describe(error) });
}

/** Node goes on where the test, the code or node:test listens too. No listener excuses an assertion. */
function failUnlessHeard(events) {
  return (error) => {
    const isHeard = events.some((event) => process.listenerCount(event) > 1);
    if (!isHeard || error?.name === "AssertionError") fail(error);
  };
}

process.on("uncaughtException", failUnlessHeard(["uncaughtException"]));
process.on("unhandledRejection", failUnlessHeard(["unhandledRejection", "uncaughtException"]));
process.exit = (code = process.exitCode ?? 0) => {
  const error = new SystemExit(`process.exit(${code}) was called`);
  const byTest = framesOf(error).length === 0;
  if (!byTest) {
    if (!current?.isLoad) fail(error);
    throw error;
  }
  try {
    process.exitCode = code;
    if (current?.watcher) conclude(current);
    current?.resolve();
  } catch (failure) {
    fail(failure);
  }
  throw error;
};

const write = process.stdout.write.bind(process.stdout);
process.stdout.write = (...parts) => !isCurrent() || Reflect.apply(write, null, parts);

/** Waits for callbacks that the code left to run, such as an assertion in a `then`. */
function quiet(isPatient) {
  current.keepAlive.unref();
  return new Promise((resolve) => {
    if (!isPatient) {
      realTimeout(resolve, CODE.timeoutMs / 2).unref();
      setTimeout(resolve, AFTERMATH_MS).unref();
    }
    process.once("beforeExit", resolve);
    setImmediate(() => {});
  });
}

/** Runs one load or test. It ends when its work does, or at the first error from any callback. */
async function supervise(work, isLoad) {
  const keepAlive = realTimeout(() => {}, 2 ** 30);
  const run = {
    ...Promise.withResolvers(),
    isLoad,
    stage: "setup",
    keepAlive,
    stopClock: startClock(),
  };
  current = run;
  if (isLoad) lastLoad = run;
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
    if (!isLoad) process.exitCode = undefined;
    current = null;
  }
}

function start(test, loaded, hooks) {
  const names = namesFor(test, loaded, hooks);
  return test.isModule
    ? importTest(test.source, fileOf(test), names)
    : compile(test.source, names)();
}

/** A bare input, or a stored test whose values the host compares. */
async function runCall(test, loaded, run) {
  const watcher = newWatcher();
  await start(test, loaded, {
    watch: (values) => watcher.watch(values),
    async call(compute) {
      run.stage = "call";
      const value = await settle((await compute())[0]);
      await (test.prints === undefined ? new Promise(setImmediate) : quiet());
      if (run !== current) return;
      run.stopClock();
      send({ value: encode(value), ...watcher.changedArguments() });
    },
    async expected(compute) {
      run.stage = "expected";
      const value = await settle((await compute())[0]);
      if (run === current) send({ expected: encode(value) });
    },
  });
}

async function runSource(test, loaded, run) {
  run.stage = "call";
  run.test = test;
  run.watcher = newWatcher();
  console.assert = consoleAssert((error) => origin.getStore() === run && fail(error));
  await start(test, loaded, run.watcher);
  await (test.alone ? ended(run) : quiet(test.isUsers));
  conclude(run);
}

function conclude(run) {
  if (tally.passed + tally.failed + tally.skipped > 0) send({ tally });
  if (failures.length > 0) throw failures[0];
  if (process.exitCode) assertionFails(`The exit code was set to ${process.exitCode}`);
  if (run.test.isUsers && tally.skipped === 0) run.watcher.concludeAssertions(run.test.source);
  run.watcher.raiseDoubts();
}

/**
 * A test that has the process to itself ends when the process would. Nothing asynchronous runs
 * after that, so it is reported from here.
 */
function ended(run) {
  const emit = process.emit.bind(process);
  process.emit = (event, ...parts) => {
    if (event !== "exit") return emit(event, ...parts);
    try {
      emit(event, ...parts);
      conclude(run);
    } catch (error) {
      send({ exception: describe(error), stage: run.stage });
    }
    run.stopClock();
    finishTest(run);
    return nextTest();
  };
  run.keepAlive.unref();
  return run.promise;
}

function finishTest({ watcher }) {
  const seen = watcher?.seen ?? {};
  send("raised" in seen ? { raised: describe(seen.raised) } : seen);
  endTest();
  send({ done: true });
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
  if (skipFrom > 0) send({ endlessLine: skipFrom });
  if (loaded?.demoFailure) send({ demoFailure: describe(loaded.demoFailure) });
  send({ done: true, reloads: Boolean(reloads) });

  const globals = new Set(Object.keys(globalThis));
  for (let count = 0; ; count++) {
    const test = nextTest();
    let last;
    await supervise(async (run) => {
      last = run;
      if (count > 0) resetWorld(isCurrent);
      // A new load does not clear a variable that the code assigned without declaring it.
      for (const name of reloads ? Object.keys(globalThis) : []) {
        if (!globals.has(name)) Reflect.deleteProperty(globalThis, name);
      }
      if (reloads && count > 0) loaded = await origin.run((lastLoad = {}), loadMain, skipFrom);
      beginTest(test, CODE.fresh);
      await (test.isWritten ? runSource : runCall)(test, loaded, run);
    }, false);
    finishTest(last);
  }
}

void serve();
