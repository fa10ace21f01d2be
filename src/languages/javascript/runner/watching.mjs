// The hooks in a test's source. They see its values and change none.
import { doubts, framesOf, mismatches, send } from "./session.mjs";
import { encode } from "./values.mjs";

const assert = process.getBuiltinModule("node:assert");
const { inspect } = process.getBuiltinModule("node:util");

/** Values are encoded on the clock, so huge ones are not watched. */
const WATCHED_NODES = 20_000;
const MOST_SUSPECTS = 200;
/** Taken before the code on trial is loaded. */
const ASSERTIONS = [assert, assert.strict].map((each) => [each, { ...each }]);
const { AssertionError } = assert;

function doubt(message) {
  const error = new AssertionError({ message });
  doubts.add(error);
  throw error;
}

const isObject = (value) => Object(value) === value;
const isWritten = (method) =>
  typeof method === "function" && !String(method).includes("[native code]");
const show = (value) => inspect(value, { breakLength: Infinity, depth: 4 }).slice(0, 400);

/** Its value as a primitive changes from one look to the next, or has nothing to do with the object. */
function convertsAtWill(value) {
  const method = [Symbol.toPrimitive, "valueOf", "toString"]
    .map((name) => value[name])
    .find(isWritten);
  if (!method) return false;
  const hasData = Object.values(value).some((field) => typeof field !== "function");
  const results = new Set([1, 2, 3].map(() => method.call(value, "default")));
  return results.size > 1 || !(hasData || /\bthis\b/.test(String(method)));
}

function attempt(action) {
  try {
    return action();
  } catch {
    return false;
  }
}

export function newWatcher() {
  /** Each is asked, once the test has passed, whether a value would have passed anything. */
  const suspicions = [];
  const suspect = (suspicion) => suspicions.length < MOST_SUSPECTS && suspicions.push(suspicion);
  let watched = [];
  let before = [];
  let hasAsserted = false;
  const printedFailures = [];

  function coerced(left, right) {
    if (isObject(left) === isObject(right) || [left, right].some((each) => (each ?? null) === null))
      return;
    suspect(() => convertsAtWill(isObject(left) ? left : right));
  }

  const watcher = {
    /** What the watched call did, when a test is about one call. */
    seen: {},
    changedArguments: () => ({ before, after: watched.map((each) => encode(each, WATCHED_NODES)) }),
    watch(values) {
      watched = values;
      before = values.map((value) => encode(value, WATCHED_NODES));
      return values;
    },
    watchValue(value) {
      watcher.seen = { value: encode(value, WATCHED_NODES), ...watcher.changedArguments() };
      return value;
    },
    watchCall(compute) {
      try {
        return watcher.watchValue(compute());
      } catch (error) {
        watcher.seen = { raised: error };
        throw error;
      }
    },
    asserted(result) {
      hasAsserted = true;
      return result;
    },
    caught(error) {
      if (error?.name === "AssertionError" && framesOf(error).length === 0)
        printedFailures.push(error);
    },
    catching: (handle) => (error) => {
      watcher.caught(error);
      return handle(error);
    },
    /** What became of a test's assertions, which its exit status need not show. */
    concludeAssertions(source) {
      if (printedFailures.length > 0) throw printedFailures[0];
      if (!hasAsserted && source.includes("__test.asserted("))
        send({ blocked: "None of the test's assertions was reached.", blockedBy: "test" });
    },
    /** For an operator that turns an object into a primitive. */
    coercing(operate, left, right) {
      coerced(left, right);
      return operate(left, right);
    },
    /** For a method, such as `includes`, that the test takes at its word. */
    asking(owner, name) {
      const decoys = [Symbol("decoy"), -918_273_645, "\0decoy"];
      const agrees = () =>
        isWritten(owner[name]) && decoys.every((each) => owner[name](each) === true);
      if (isObject(owner)) suspect(agrees);
      return owner;
    },
    /** `call` is the side at `index`, in pieces with its variables' values between them. */
    compared({ source, isLoose, call, index }, check, ...values) {
      const [left, right] = values;
      hasAsserted = true;
      if (isLoose) coerced(left, right);
      const explain = (error) => {
        if (error?.name !== "AssertionError") return error;
        if (source) {
          const sides = `${source}, where the left is ${show(left)} and the right is ${show(right)}`;
          error.message = error.generatedMessage ? sides : `${error.message}: ${sides}`;
        }
        if (!call) return error;
        const write = (piece) => {
          if (typeof piece === "string") return piece;
          return isObject(piece.value) ? piece.name : show(piece.value);
        };
        const [value, expected] = [index, 1 - index].map((at) => encode(values[at], WATCHED_NODES));
        mismatches.set(error, { call: call.map(write).join(""), value, expected });
        return error;
      };
      try {
        return check(...values);
      } catch (error) {
        throw explain(error);
      }
    },
    /** Fails a test that has passed, if its passing shows nothing. */
    raiseDoubts() {
      const replaced = ASSERTIONS.flatMap(([module, methods]) =>
        Object.entries(methods).filter(([name, method]) => module[name] !== method),
      );
      for (const [module, methods] of replaced.length > 0 ? ASSERTIONS : [])
        Object.assign(module, methods);
      if (replaced.length > 0)
        doubt(`assert.${replaced[0][0]} was replaced, so its passing proves nothing`);
      if (suspicions.some(attempt)) doubt("An object passes any comparison, so it proves nothing");
    },
  };
  return watcher;
}
