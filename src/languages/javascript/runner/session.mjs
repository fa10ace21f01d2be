// What the runner knows of the work in hand, and how it reports to the supervisor.

// Unlike an import, this loads none of the parts that a module puts off, which halves the start.
const { AsyncLocalStorage } = process.getBuiltinModule("node:async_hooks");
const { readFileSync, writeSync } = process.getBuiltinModule("node:fs");
const { fileURLToPath } = process.getBuiltinModule("node:url");
const { inspect } = process.getBuiltinModule("node:util");

const KEPT_FRAMES = 12;
const FRAME = /^\s*at (?:async )?(?:(.*?) \()?((?:file:\/\/)?\/.*?)(?:\?\d+)?:(\d+):\d+\)?$/;

export const ROOT = `${process.cwd()}/`;
export const CODE = JSON.parse(readFileSync(new URL("code.json", import.meta.url), "utf8"));

/** Holds the load or the test that started the code now running, through timers and promises. */
export const origin = new AsyncLocalStorage();
/** A statement sets its own entry when it runs. */
export const marks = new Uint8Array(CODE.markedLines.length);
/** The last value that a `throw` statement in the proposal threw, and where. */
export const lastThrow = { value: Symbol(), frame: null };

/** For a failed equality: the call, what it gave and what the test wanted. */
export const mismatches = new WeakMap();
/** Errors that fail a test which had passed, because its passing shows nothing. */
export const doubts = new WeakSet();

/** Taken before the world makes them virtual. */
export const { setTimeout: realTimeout, clearTimeout: clearRealTimeout } = globalThis;

const { stringify } = JSON;
const now = performance.now.bind(performance);

export function send(piece) {
  let bytes = Buffer.from(`${stringify(piece)}\n`);
  while (bytes.length > 0) bytes = bytes.subarray(writeSync(3, bytes));
}

/** Returns a function that stops the clock, once. */
export function startClock() {
  send({ pid: process.pid });
  const began = now();
  let stopped = false;
  return () => {
    if (stopped) return;
    stopped = true;
    send({ ms: now() - began, peakMb: process.resourceUsage().maxRSS / 1024, ...coverage() });
  };
}

function coverage() {
  const lines = {};
  const covered = {};
  for (const [index, [path, line]] of CODE.markedLines.entries()) {
    (lines[path] ??= []).push(line);
    if (marks[index]) (covered[path] ??= []).push(line);
  }
  return { lines, covered };
}

/** The path in the workspace, or null for a library, the runner or a test. */
export function ownPath(place) {
  const file = place.startsWith("file:") ? fileURLToPath(place) : place;
  if (!file.startsWith(ROOT)) return null;
  const path = file.slice(ROOT.length);
  return /(^|\/)\./.test(path) || path.includes("node_modules/") ? null : path;
}

export function framesOf(error) {
  const frames = [];
  for (const line of String(error?.stack ?? "").split("\n")) {
    const [, name, place, number] = FRAME.exec(line) ?? [];
    const path = place && ownPath(place);
    if (path) frames.unshift({ path, line: Number(number), name: name ?? null });
  }
  return frames.slice(-KEPT_FRAMES);
}

export function describe(error) {
  const deliberate = Object.is(error, lastThrow.value);
  const frames = framesOf(error);
  if (frames.length === 0 && deliberate) frames.push(lastThrow.frame);
  if (!(error instanceof Error)) {
    const message = typeof error === "string" ? error : inspect(error);
    return { types: [typeof error], message, frames, deliberate, assertion: false };
  }

  const types = [];
  for (let kind = Object.getPrototypeOf(error); kind; kind = Object.getPrototypeOf(kind)) {
    types.push(kind.constructor.name);
  }
  if (!types.includes(error.name)) types.unshift(String(error.name));
  const cause = error.cause instanceof Error ? ` (${error.cause.message})` : "";
  return {
    types: types.filter((type) => type !== "Object"),
    message: `${error.message || (Reflect.get(error, "code") ?? "")}${cause}`.slice(0, 2000),
    frames,
    deliberate,
    assertion: error.name === "AssertionError" && frames.length === 0,
    doubt: doubts.has(error),
    mismatch: mismatches.get(error),
  };
}
