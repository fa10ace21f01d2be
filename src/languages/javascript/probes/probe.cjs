// Runs probes inside a project's own tests, and logs what each did. prober.ts has the format.
const { openSync, writeSync } = require("node:fs");
const { performance } = require("node:perf_hooks");
const { clearTimeout, setTimeout } = require("node:timers");
const { inspect, types } = require("node:util");
const vm = require("node:vm");

const LOG = openSync("/workspace/.jury/probes.log", "a");
const LONGEST = 3000;
const MOST_NOTES = 200;
const ESCAPES = { "\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r" };
/** What the engine says of a mistake, where code would have thrown in its own words. */
const ACCIDENT =
  /^Cannot (read|set|convert|destructure|use|assign|create|mix)|is not (a function|iterable|defined|a constructor)|^Invalid (array|count|string|time|regular|code point)|^(Reduce of|Right-hand side|URI malformed|Unexpected (token|end))|argument must be|incompatible receiver/;
/** Such text tells how a value is made, and not what it does. */
const PRIVATE =
  /[{,] (_\w+|\[?Symbol\(.*?\)\]?): |\[(Function|AsyncFunction|class|Getter)|\.\.\. \d+ more|\n\s+at /;
const HANGS = Symbol("hangs");

// Only a script can be interrupted.
const [caller, slot] = [new vm.Script("probe()"), vm.createContext({})];
const done = new Set();
const notes = new Map();
/** The time that earlier tests did not use, or the opposite. */
let spareMs = 300;

function log(...fields) {
  const escaped = fields.map((field) => String(field).replace(/[\\\t\n\r]/g, (it) => ESCAPES[it]));
  writeSync(LOG, `${escaped.join("\t")}\n`);
}

function show(value) {
  return inspect(value, { depth: 9, breakLength: Infinity, compact: 9 + 9 });
}

/** What is shown of it is then its source. It may come from a test runner's own realm. */
function isPlain(value, depth = 8) {
  if (typeof value === "function" || typeof value === "symbol") return false;
  if (value === null || typeof value !== "object") return true;
  const keys = Reflect.ownKeys(value);
  const isBare = Array.isArray(value)
    ? keys.length === value.length + 1 && value.constructor.name === "Array"
    : Object.getPrototypeOf(value)?.constructor?.name === "Object" &&
      Object.getPrototypeOf(Object.getPrototypeOf(value)) === null;
  if (!isBare || depth === 0 || keys.length > 100) return false;
  return keys.every((key) => {
    const part = Object.getOwnPropertyDescriptor(value, key);
    const isListed = part.enumerable || key === "length";
    return typeof key === "string" && isListed && "value" in part && isPlain(part.value, depth - 1);
  });
}

function note(site, value) {
  notes.set(site, (notes.get(site) ?? 0) + 1);
  if (notes.get(site) <= MOST_NOTES) {
    const source = isPlain(value) ? show(value) : "";
    log("note", site, source.length <= LONGEST ? source : "");
  }
  return value;
}

function sightOf(value) {
  const text = show(value);
  if (value === undefined) return ["nothing", text, text];
  if (text.length <= LONGEST && isPlain(value)) return ["literal", text, text];
  if (text.length <= LONGEST && !PRIVATE.test(text) && !types.isGeneratorObject(value)) {
    return ["text", text, text];
  }
  return ["opaque", `<${value.constructor?.name ?? "object"}>`, ""];
}

function sightOfError(error) {
  if (error === HANGS || error?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return ["hangs", "", ""];
  const [type, message] = [String(error?.name ?? "Error"), String(error?.message ?? error)];
  if (/Assertion/.test(type) || /call stack size/.test(message)) return ["unknown", "", ""];
  const isAccident = ACCIDENT.test(message) || String(error?.code).startsWith("ERR_INVALID_ARG");
  return [isAccident ? "crashes" : "raises", type, message.slice(0, 500)];
}

async function observe(probe, timeout) {
  let [timer, isAwaited] = [undefined, false];
  try {
    slot.probe = probe;
    let value = caller.runInContext(slot, { timeout });
    isAwaited = typeof value?.then === "function";
    if (isAwaited) {
      const late = new Promise((_, reject) => (timer = setTimeout(reject, timeout, HANGS)));
      value = await Promise.race([value, late]);
    }
    return { isAwaited, sight: sightOf(value) };
  } catch (error) {
    return { isAwaited, sight: sightOfError(error) };
  } finally {
    clearTimeout(timer);
  }
}

async function run(realm, eachMs, allMs, repeats, probes) {
  const deadline = performance.now() + allMs + spareMs;
  for (const [number, probe] of probes) {
    if (done.has(number) || performance.now() > deadline) continue;
    done.add(number);
    for (let left = repeats; left > 0; left--) {
      realm.juryMarks = new Set();
      const { isAwaited, sight } = await observe(probe, eachMs);
      const [kind, ...texts] = sight;
      log(number, kind, [...realm.juryMarks].join(), ...texts, isAwaited ? "awaited" : "");
      if (kind === "hangs") break;
    }
  }
  spareMs = deadline - performance.now();
}

module.exports = { note, run };
