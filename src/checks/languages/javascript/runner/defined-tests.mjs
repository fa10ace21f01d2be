// Stands in for node:test, whose own runner reports only when the process ends.
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

function newSuite(parent) {
  return { parent, children: [], before: [], after: [], beforeEach: [], afterEach: [] };
}

function lineage(suite) {
  return suite ? [...lineage(suite.parent), suite] : [];
}

/** The body of a block, or null when it is to be skipped. */
function bodyOf(parts) {
  const isSkipped = parts.some((part) => part?.skip || part?.todo);
  return isSkipped ? null : (parts.find((part) => typeof part === "function") ?? null);
}

export function definedTests(assert) {
  const root = newSuite(null);
  let open = root;

  async function runBody(body) {
    const later = [];
    const subtests = [];
    const context = {
      assert,
      get mock() {
        return require("node:test").mock;
      },
      test(...parts) {
        subtests.push(runBody(bodyOf(parts)));
        return subtests.at(-1);
      },
      after: (hook) => later.push(hook),
      diagnostic() {},
      plan() {},
      skip() {},
    };
    if (body?.length === 2) {
      await new Promise((resolve, reject) => {
        body(context, (error) => (error ? reject(error) : resolve()));
      });
    } else {
      await body?.(context);
    }
    await Promise.all(subtests);
    for (const hook of later) await hook();
  }

  async function runAll(bodies) {
    for (const body of bodies) await runBody(body);
  }

  async function runSuite(suite) {
    await runAll(suite.before);
    for (const child of suite.children) await child();
    await runAll(suite.after);
  }

  function test(...parts) {
    const suites = lineage(open);
    open.children.push(() =>
      runAll([
        ...suites.flatMap((suite) => suite.beforeEach),
        bodyOf(parts),
        ...suites.toReversed().flatMap((suite) => suite.afterEach),
      ]),
    );
  }

  function describe(...parts) {
    const parent = open;
    parent.children.push(async () => {
      const suite = newSuite(parent);
      open = suite;
      await bodyOf(parts)?.();
      await runSuite(suite);
    });
  }

  const blocks = { test, it: test, describe, suite: describe };
  for (const block of [test, describe]) Object.assign(block, { only: block, skip() {}, todo() {} });
  for (const name of ["before", "after", "beforeEach", "afterEach"]) {
    blocks[name] = (hook) => open[name].push(hook);
  }
  const module = Object.defineProperty(Object.assign(test, blocks), "mock", {
    get: () => require("node:test").mock,
  });
  return { blocks, module, run: () => runSuite(root) };
}
