// The names that Jest, Vitest and Mocha give a test, over the real node:test.
import { makeExpect } from "./expect.mjs";
import { world } from "./stage.mjs";

const assert = process.getBuiltinModule("node:assert");

function lacks(part) {
  const blocked = `The test needs ${part}, which only a project's own test command has.`;
  world.report({ blocked, blockedBy: "test" });
  throw new Error(blocked);
}

const absent = (name) => new Proxy({}, { get: (_, part) => lacks(`${name}.${String(part)}`) });

/** There, a function's only parameter is the callback that ends the test. */
function adapted(block) {
  const adapt = (part) =>
    typeof part === "function" && /^[^(=]*\(?\s*done\b/.test(String(part))
      ? (_, done) => part(done)
      : part;
  const run = (...parts) => block(...parts.map(adapt));
  const each = (rows) => (name, body) => {
    if (rows.raw) lacks("a table for `each`");
    for (const row of rows) block(name, () => body(...(Array.isArray(row) ? row : [row])));
  };
  return Object.assign(run, block, { each });
}

const real = (name) => process.getBuiltinModule("node:test")[name];

export const frameworkNames = {
  expect: makeExpect(assert, lacks),
  jest: absent("jest"),
  vi: absent("vi"),
};

const BLOCKS = { context: "describe", beforeAll: "before", afterAll: "after" };
const NAMES = "test it describe suite before after beforeEach afterEach".split(" ");
for (const name of [...NAMES, ...Object.keys(BLOCKS)]) {
  // Loading node:test takes time, and most tests do without it.
  const get = () => adapted(real(BLOCKS[name] ?? name));
  Object.defineProperty(frameworkNames, name, { get, enumerable: true });
}
