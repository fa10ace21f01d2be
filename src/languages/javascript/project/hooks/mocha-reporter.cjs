const { begin, report } = require("./report.cjs");

const { Spec } = require(require.resolve("mocha", { paths: [process.cwd()] })).reporters;

module.exports = class extends Spec {
  constructor(runner, options) {
    super(runner, options);
    begin();
    const statuses = { test: "started", pass: "pass", fail: "fail", pending: "skipped" };
    for (const [event, status] of Object.entries(statuses)) {
      runner.on(event, (test, error) => {
        report(test.file ?? test.parent?.file ?? "", test.titlePath(), status, error);
      });
    }
  }
};
