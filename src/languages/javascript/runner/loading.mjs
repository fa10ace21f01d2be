// Gives Node the prepared text of the proposal's files, and the hooks that the text calls.
import { openPage } from "./page.mjs";
import { CODE, lastThrow, marks, ownPath, ROOT, send } from "./session.mjs";
import { world } from "./stage.mjs";

const { existsSync, readFileSync } = process.getBuiltinModule("node:fs");
const { createRequire, registerHooks, stripTypeScriptTypes } =
  process.getBuiltinModule("node:module");
const { fileURLToPath, pathToFileURL } = process.getBuiltinModule("node:url");
const { compileFunction } = process.getBuiltinModule("node:vm");

export const MAIN = ROOT + CODE.mainFile;
export const requireFromMain = createRequire(MAIN);

const EXTENSIONS = [
  ".js",
  ".ts",
  ".mjs",
  ".cjs",
  ".mts",
  ".cts",
  ".jsx",
  ".tsx",
  "/index.js",
  "/index.ts",
];
const NETWORK_MODULE = /^(node:)?(https?|http2|net|tls)$/;

export const FRAMEWORK = /^(vitest|@jest\/globals|chai|mocha|bun:test)$/;
const FRAMEWORK_URL = new URL("framework-names.mjs", import.meta.url).href;
const FRAMEWORK_SOURCE = `import { frameworkNames } from "./frameworks.mjs";
export { default as assert } from "node:assert";
export const { expect, jest, vi, test, it, describe, suite, before, after, beforeAll, afterAll,
  beforeEach, afterEach } = frameworkNames;`;

/** Modules that are on no disk, by their URLs. */
const unwritten = new Map([[FRAMEWORK_URL, FRAMEWORK_SOURCE]]);
/** A module is loaded anew under a new URL, and a test that imports it must get the latest. */
let mainUrl = pathToFileURL(MAIN).href;

/** The workspace's files that have been loaded. */
export const loadedPaths = new Set();

/** Models leave extensions out, and TypeScript writes `.js` for a `.ts` file. */
function nearbyFile(specifier, parentUrl) {
  if (!CODE.guessesFiles || !specifier.startsWith(".") || !parentUrl) return undefined;
  const stem = fileURLToPath(new URL(specifier, parentUrl)).replace(/\.[cm]?[jt]sx?$/, "");
  return EXTENSIONS.map((extension) => stem + extension).find(existsSync);
}

/** Node 26 only strips types, and so cannot run an enum or a parameter property. */
const TYPES_MODE = process.allowedNodeEnvironmentFlags.has("--experimental-transform-types")
  ? "transform"
  : "strip";

/** For a project's TypeScript that the proposal did not touch, which was not prepared. */
function withoutTypes(path) {
  try {
    const source = stripTypeScriptTypes(readFileSync(ROOT + path, "utf8"), { mode: TYPES_MODE });
    const isModule = path.endsWith(".mts") || /^\s*(?:import[\s{*"']|export\b)/m.test(source);
    return { format: isModule ? "module" : "commonjs", source };
  } catch (error) {
    if (error.code === "ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX") send({ blocked: error.message });
    throw error;
  }
}

registerHooks({
  resolve(specifier, context, nextResolve) {
    if (NETWORK_MODULE.test(specifier)) world.watchSockets();
    if (unwritten.has(specifier)) return { url: specifier, shortCircuit: true };
    if (FRAMEWORK.test(specifier)) return { url: FRAMEWORK_URL, shortCircuit: true };
    let found;
    try {
      found = nextResolve(specifier, context);
    } catch (error) {
      const file = nearbyFile(specifier, context.parentURL);
      if (!file) throw error;
      found = { url: pathToFileURL(file).href, shortCircuit: true };
    }
    return found.url === pathToFileURL(MAIN).href ? { ...found, url: mainUrl } : found;
  },
  load(url, context, nextLoad) {
    const source = unwritten.get(url);
    if (source !== undefined) return { format: "module", source, shortCircuit: true };
    const path = ownPath(url);
    if (path) loadedPaths.add(path);
    const prepared = path && Object.hasOwn(CODE.modules, path) && CODE.modules[path];
    const loaded = prepared || (path && /\.[cm]?ts$/.test(path) && withoutTypes(path));
    return loaded ? { ...loaded, shortCircuit: true } : nextLoad(url, context);
  },
});

/** As they are for a program, which runs every statement and survives no failure. */
export const hooks = {
  marks,
  isProgram: true,
  get react() {
    return requireFromMain("react");
  },
  expose() {},
  step: (_line, _demo) => true,
  failed(error, _demo) {
    throw error;
  },
  thrown(value, path, line) {
    Object.assign(lastThrow, { value, frame: { path, line, name: null } });
    return value;
  },
  guard(line, demo, compute) {
    try {
      return hooks.step(line, demo) ? compute() : [];
    } catch (error) {
      hooks.failed(error, demo);
      // An array can be destructured by any pattern, so the declaration goes through.
      return [];
    }
  },
  async guardAsync(line, demo, compute) {
    try {
      return [hooks.step(line, demo) ? await compute() : []];
    } catch (error) {
      hooks.failed(error, demo);
      return [[]];
    }
  },
};
globalThis.__jury = hooks;
Error.stackTraceLimit = 30;

if (CODE.mixesModules) {
  const module = { exports: {} };
  Object.assign(globalThis, { require: requireFromMain, module, exports: module.exports });
}

/** Has Node's own loader run a test that is a module, as if it were in this file's folder. */
export function importTest(source, file, names) {
  const url = new URL(`.jury-test-${unwritten.size}.mjs`, pathToFileURL(file)).href;
  unwritten.set(url, source);
  const shared = Object.entries(Object.getOwnPropertyDescriptors(names));
  for (const [name, accessors] of shared) {
    if (!source.includes(name)) continue;
    const before = Object.getOwnPropertyDescriptor(globalThis, name);
    if (before?.configurable === false) continue;
    Object.defineProperty(globalThis, name, accessors);
    undoings.push(() =>
      before ? Object.defineProperty(globalThis, name, before) : delete globalThis[name],
    );
  }
  return import(url);
}

/** What takes the last test's names out of the global scope. */
const undoings = [];
world.resets.push(() => {
  for (const undo of undoings.splice(0)) undo();
});

export function compile(source, names) {
  const options = { filename: "<test>", contextExtensions: [names] };
  return compileFunction(`return (async () => {${source}\n})();`, [], options);
}

let pageNames;

/** What a test or the harness has in scope, unless the code has names of its own like them. */
export function givenNames() {
  pageNames ??= CODE.needsPage ? openPage(requireFromMain, world) : {};
  return { ...pageNames, world };
}

export async function runHarness() {
  const names = { ...givenNames(), require: requireFromMain, module: {}, exports: {} };
  names.__share = (shared) => {
    Object.defineProperties(globalThis, Object.getOwnPropertyDescriptors(shared));
  };
  try {
    if (CODE.harness) await compile(CODE.harness, names)();
  } catch (error) {
    send({ blocked: `The harness failed with ${String(error)}` });
    throw error;
  }
}

let loads = 0;

/** Loads the main file anew, and steps over demonstrations that fail. */
export async function loadMain(skipFrom) {
  const loaded = { names: {}, exports: undefined, demoFailure: undefined };
  Object.assign(hooks, {
    isProgram: false,
    expose: (names) => Object.assign(loaded, { names }),
    step(line, demo) {
      if (CODE.testLines.includes(line)) return false;
      if (demo && skipFrom > 0 && line >= skipFrom) return false;
      send({ line, demo });
      return true;
    },
    failed(error, demo) {
      if (!demo) throw error;
      loaded.demoFailure ??= error;
    },
  });
  await runHarness();
  if (CODE.modules[CODE.mainFile]?.format === "commonjs") {
    delete requireFromMain.cache[MAIN];
    loaded.exports = requireFromMain(MAIN);
  } else {
    mainUrl = pathToFileURL(MAIN).href + (loads++ > 0 ? `?${loads}` : "");
    loaded.exports = await import(mainUrl);
  }
  return loaded;
}
