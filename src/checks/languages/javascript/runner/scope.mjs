// The names that a test sees: the proposal's, an `assert` that cannot be talked round, and node:test.
import { definedTests } from "./defined-tests.mjs";
import { givenNames, MAIN, requireFromMain } from "./loading.mjs";

const assert = process.getBuiltinModule("node:assert");
const { inspect } = process.getBuiltinModule("node:util");

function isObject(value) {
  return Object(value) === value;
}

/** `==` asks an object what it equals. Here an object never equals a primitive. */
function looselyEqual(left, right) {
  // oxlint-disable-next-line eqeqeq -- this is the comparison that the test asked for
  return isObject(left) === isObject(right) && left == right;
}

function show(value) {
  return inspect(value, { breakLength: Infinity, depth: 4 }).slice(0, 400);
}

function assertions(fail) {
  let explanation = null;

  function ok(value, message) {
    const explained = explanation;
    explanation = null;
    if (value) return;
    if (message instanceof Error) throw message;
    const parts = [message, explained ?? `${show(value)} is not truthy`];
    assert.fail(parts.filter((part) => part !== undefined).join(": "));
  }

  function over(base, replacements) {
    return Object.assign((...parts) => ok(...parts), base, { ok }, replacements);
  }

  const strict = over(assert.strict, {});
  strict.strict = strict;
  const loose = over(assert, {
    strict,
    equal(actual, expected, message) {
      const compare = isObject(actual) === isObject(expected) ? assert.equal : assert.strictEqual;
      compare(actual, expected, message);
    },
  });

  return {
    loose,
    strict,
    /** Fails the test even from inside a `try`, since the real one never throws. */
    consoleAssert: (value, ...message) => {
      try {
        ok(value, message.length > 0 ? message.join(" ") : undefined);
      } catch (error) {
        fail(error);
      }
    },
    compare: (source, operator, left, right, compare) => {
      const holds = operator === "==" ? looselyEqual(left, right) : compare(left, right);
      if (!holds) {
        explanation = `${source}, where the left is ${show(left)} and the right is ${show(right)}`;
      }
      return holds;
    },
  };
}

/** The main file as a module, with its top-level names whether or not it exports them. */
function mainModule({ names, exports }) {
  const merged = { ...exports };
  for (const name of Object.keys(names)) {
    if (!(name in merged)) Object.defineProperty(merged, name, { get: () => names[name] });
  }
  if ("default" in merged) Object.defineProperty(merged, "__esModule", { value: true });
  if (typeof exports !== "function") return merged;
  return new Proxy(exports, { get: (target, name) => merged[name] ?? target[name] });
}

function isMain(specifier) {
  const stem = (path) => path.replace(/\.[cm]?[jt]sx?$/, "");
  const bases = [`file://${MAIN}`, `file://${process.cwd()}/`];
  const places = bases.map((base) => decodeURI(new URL(specifier, base).pathname));
  return specifier.startsWith(".") && places.some((place) => stem(place) === stem(MAIN));
}

export function scopeFor(loaded, fail, steps) {
  const { loose, strict, consoleAssert, compare } = assertions(fail);
  const tests = definedTests(loose);
  const standIns = new Map([
    ["assert", loose],
    ["assert/strict", strict],
    ["test", tests.module],
  ]);

  function require(specifier) {
    if (isMain(specifier)) return mainModule(loaded);
    return standIns.get(specifier.replace(/^node:/, "")) ?? requireFromMain(specifier);
  }

  const module = { exports: {} };
  require.main = module;
  const main = mainModule(loaded);
  const names = { __proto__: null, ...givenNames(), ...tests.blocks };
  for (const name of Object.getOwnPropertyNames(typeof main === "function" ? loaded.names : main)) {
    Object.defineProperty(names, name, { get: () => main[name], configurable: true });
  }
  if (typeof main === "function" && !(main.name in names)) names[main.name] = loaded.exports;

  const fixed = {
    assert: loose,
    console: Object.assign(Object.create(console), { assert: consoleAssert }),
    require,
    module,
    exports: module.exports,
    __test: { ...steps, compare },
  };
  Object.defineProperties(names, Object.getOwnPropertyDescriptors(fixed));
  return { names, runDefinedTests: tests.run };
}
