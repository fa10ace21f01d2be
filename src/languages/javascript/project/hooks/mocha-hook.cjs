// Listens to mocha's runner, since its versions differ in how they take a reporter beside the project's own.
const { begin, report } = require("./report.cjs");

const STATUSES = { test: "started", pass: "pass", fail: "fail", pending: "skipped" };

function titlesOf(test) {
  if (test.titlePath) return test.titlePath();
  return test.parent ? [...titlesOf(test.parent), test.title] : [];
}

/** `folder` holds the mocha package. */
module.exports = function listenTo(folder) {
  const { Runner, Suite } = require(folder);
  const emit = Reflect.get(Runner.prototype, "emit");
  Runner.prototype.emit = function (event, test, ...rest) {
    if (event === "start") begin();
    if (Object.hasOwn(STATUSES, event)) {
      report(test.file ?? test.parent?.file ?? "", titlesOf(test), STATUSES[event], rest[0]);
    }
    return emit.call(this, event, test, ...rest);
  };
  // A file of options can ask an old mocha to stop at the first failure.
  Suite.prototype.bail = function (...given) {
    return given.length > 0 ? this : false;
  };
};
