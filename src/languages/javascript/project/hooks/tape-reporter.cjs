// Reports tape's tests from inside, since its output does not tell a test's name from a comment.
const Module = require("node:module");
const { begin, callers, isOwn, report } = require("./report.cjs");

function follow(test, file, titles) {
  let failure;
  let hasEnded = false;
  test.once("prerun", () => report(file, titles, "started"));
  test.on("test", (inner) => follow(inner, file, [...titles, inner.name]));
  test.on("result", (result) => {
    if (typeof result === "string" || result.ok || result.skip || result.todo || failure) return;
    const stack = String(result.error?.stack ?? "");
    const isThrown = result.operator === "error" || result.operator === "fail";
    failure = isThrown ? stack || result.name : `AssertionError: ${result.name}\n${stack}`;
    if (hasEnded) report(file, titles, "fail", failure);
  });
  test.once("end", () => {
    hasEnded = true;
    report(file, titles, failure ? "fail" : test._skip ? "skipped" : "pass", failure);
  });
}

function reportFrom(Results) {
  const { push } = Results.prototype;
  Results.prototype.push = function (test) {
    // A test may start a run of its own.
    process.env.JURY_REPORTING = "1";
    begin();
    const own = callers().filter(isOwn);
    follow(test, own[0] ?? "", [test.name]);
    return push.call(this, test);
  };
}

/** Call it before tape is loaded. */
module.exports = function reportTape(entry) {
  let results;
  try {
    results = Module.createRequire(entry).resolve("tape/package.json");
  } catch {
    return;
  }
  reportFrom(require(results.replace(/package\.json$/, "lib/results.js")));
};
