// The names that a test sees: the proposal's, Node's `assert`, and a framework's.
import { frameworkNames } from "./frameworks.mjs";
import { FRAMEWORK, givenNames, MAIN } from "./loading.mjs";
import { ROOT } from "./session.mjs";

/** @type {typeof import("node:assert")} */
const assert = process.getBuiltinModule("node:assert");
const { createRequire } = process.getBuiltinModule("node:module");

export function fileOf({ path }) {
  return path ? ROOT + path : MAIN;
}

/** Fails the test even from inside a `try`, since the real one only prints. */
export function consoleAssert(fail) {
  return (value, ...message) => {
    try {
      assert.ok(value, message.join(" ") || undefined);
    } catch (error) {
      fail(error);
    }
  };
}

/** An object whose accessors lead to the main file's top-level names, exported or not. */
export function namesFor(test, loaded, hooks) {
  const names = { __proto__: null, ...givenNames() };
  const share = (owner, shared) => {
    for (const name of shared) {
      // An assignment reaches the code, as it does from a test in the code's own file.
      const set = (value) =>
        (owner === loaded.names && Reflect.set(owner, name, value)) ||
        Object.defineProperty(names, name, { value, writable: true });
      Object.defineProperty(names, name, { get: () => owner[name], set, configurable: true });
    }
  };
  const { exports } = loaded;
  share(frameworkNames, Object.keys(frameworkNames));
  if (typeof exports === "function") share({ [exports.name]: exports }, [exports.name]);
  share(exports, Object.keys(exports ?? {}));
  share(loaded.names, Object.keys(loaded.names));

  const load = createRequire(fileOf(test));
  const module = { exports: {} };
  const require = (name) => (FRAMEWORK.test(name) ? { ...frameworkNames, assert } : load(name));
  const fixed = {
    assert,
    require: Object.assign(require, load, { main: module }),
    module,
    exports: module.exports,
    __filename: fileOf(test),
    __dirname: fileOf(test).replace(/\/[^/]*$/, ""),
    __test: hooks,
  };
  share(fixed, Object.keys(fixed));
  return names;
}
