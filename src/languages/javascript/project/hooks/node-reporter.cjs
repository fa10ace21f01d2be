const nodePath = require("node:path");
const { Transform } = require("node:stream");
const { begin, isLeftOut, report } = require("./report.cjs");

const titles = [];
const complaints = new Map();

function finish(passed, { file = "", name, nesting, details, skip, todo }) {
  if (isLeftOut(file)) return;
  const isWholeFile = nesting === 0 && nodePath.resolve(name) === file;
  const error = details.error?.cause ?? details.error;
  const failureType = details.error?.failureType;
  if (isWholeFile) {
    report(file, [], passed ? "pass" : "fail", complaints.get(file) ?? error);
  } else if (details.type !== "suite" || (!passed && failureType !== "subtestsFailed")) {
    // A group counts only when it fails by itself, as when one of its hooks throws.
    const outcome = passed ? "pass" : "fail";
    report(file, [...titles.slice(0, nesting), name], skip || todo ? "skipped" : outcome, error);
  }
}

begin();
module.exports = new Transform({
  writableObjectMode: true,
  transform({ type, data }, _, done) {
    if (type === "test:start") titles[data.nesting] = data.name;
    if (type === "test:pass" || type === "test:fail") finish(type === "test:pass", data);
    if (type === "test:stderr") {
      const file = nodePath.resolve(data.file);
      complaints.set(file, ((complaints.get(file) ?? "") + data.message).slice(-4000));
    }
    done();
  },
});
