// Every Node process of a test command loads this, so it finds the runner behind any npm script.
const { existsSync, readFileSync, realpathSync } = require("node:fs");
const nodePath = require("node:path");
const { begin, callers, isLeftOut, isOwn, relative, report, scope } = require("./report.cjs");

// A workspace's packages may run their tests side by side.
const JSON_REPORT = `/tmp/jest-report-${process.pid}.json`;
const ISTANBUL = `/tmp/istanbul/${process.pid}`;
const JEST_STATUSES = { passed: "pass", failed: "fail" };
const entry = process.argv[1] ?? "";
const pattern = process.env.JURY_CHOSEN_PATTERN;
const measures = process.env.NODE_V8_COVERAGE;
const inWorkspace = (path) => `/workspace/${path}`;
const chosenFiles = scope ? ["--passWithNoTests", ...scope.chosen.map(inWorkspace)] : [];

const RUNNERS = {
  mocha() {
    const manifest = require.resolve("mocha/package.json", { paths: [realpathSync(entry), "."] });
    process.env.JURY_MOCHA = nodePath.dirname(manifest);
    const chosen = pattern ? ["--grep", pattern] : [];
    // Before version 6, mocha refuses an option that it does not know.
    if (Number.parseInt(require(manifest).version) < 6) return chosen;
    const others = (scope?.others ?? []).map((path) => nodePath.relative(".", inWorkspace(path)));
    return ["--no-bail", ...others.map((path) => `--ignore=${path}`), ...chosen];
  },
  jest() {
    process.on("exit", convertJsonReport);
    const coverage = ["--coverage", "--coverageReporters=json", `--coverageDirectory=${ISTANBUL}`];
    return [
      "--json",
      `--outputFile=${JSON_REPORT}`,
      "--bail=0",
      ...(pattern ? ["-t", pattern] : []),
      ...(measures ? coverage : []),
      ...chosenFiles,
    ];
  },
  vitest() {
    process.on("exit", convertJsonReport);
    const reporters = ["--reporter=default", "--reporter=json", `--outputFile.json=${JSON_REPORT}`];
    const chosen = pattern ? ["-t", pattern] : [];
    return [
      ...reporters,
      "--bail=0",
      ...chosen,
      ...(measures ? vitestCoverage() : []),
      ...chosenFiles,
    ];
  },
};

function vitestCoverage() {
  const provider = ["v8", "istanbul"].find((name) =>
    [".", "/workspace"].some((root) => existsSync(`${root}/node_modules/@vitest/coverage-${name}`)),
  );
  if (!provider) return [];
  const options = ["enabled", "reportOnFailure", "reporter=json", `reportsDirectory=${ISTANBUL}`];
  return [...options, `provider=${provider}`].map((option) => `--coverage.${option}`);
}

/** Jest and Vitest write the same format. */
function convertJsonReport() {
  if (!existsSync(JSON_REPORT)) return;
  begin();
  for (const file of JSON.parse(readFileSync(JSON_REPORT, "utf8")).testResults) {
    if (
      file.status === "failed" &&
      file.assertionResults.every((test) => test.status !== "failed")
    ) {
      report(file.name, [], "fail", file.message);
    }
    for (const test of file.assertionResults) {
      const titles = [...test.ancestorTitles.filter(Boolean), test.title];
      const status = JEST_STATUSES[test.status] ?? "skipped";
      report(file.name, titles, status, test.failureMessages?.join("\n"));
    }
  }
}

/** A test file that is a plain script passes by its exit status, which its subject must not set. */
function refuseExitBySubject() {
  const exit = process.exit.bind(process);
  process.exit = (...code) => {
    const caller = callers().find((path) => !path.startsWith("/tmp/hooks/")) ?? "";
    if (code[0] || !caller.startsWith("/workspace/") || /test|spec|node_modules/.test(caller)) {
      return exit(...code);
    }
    console.error(`Error: ${relative(caller)} ended the process before the tests had finished`);
    return exit(1);
  };
}

/** A test that is never started could be broken unseen. */
function withoutBail(words) {
  const isOption = (word) => /^(-b|--bail(=.*)?)$/.test(word);
  return words.filter(
    (word, at) => !isOption(word) && !(isOption(words[at - 1]) && /^\d+$/.test(word)),
  );
}

const runner = /^_?(mocha|jest|vitest)(\.[cm]?js)?$/.exec(nodePath.basename(entry))?.[1];
if (runner && !process.env.JURY_REPORTING) {
  process.env.JURY_REPORTING = "1";
  process.argv = [...withoutBail(process.argv), ...RUNNERS[runner]()];
} else if (/\/yarn(\.js|\/lib\/cli\.js)?$/.test(entry)) {
  // Yarn gives scripts a `node` that leads here, past the one on the PATH.
  process.execPath = "/tmp/shims/node";
} else if (/test|spec/.test(entry) && !entry.includes("node_modules")) {
  if (process.env.NODE_TEST_CONTEXT && isLeftOut(entry)) process.exit(0);
  refuseExitBySubject();
}
// Mocha may start itself again in another process. A parallel run's workers report to that one.
const isMocha = runner === "mocha" || /\/mocha\/lib\/cli\/cli\.c?js$/.test(entry);
if (isMocha && process.env.JURY_MOCHA) require("./mocha-hook.cjs")(process.env.JURY_MOCHA);
const mayUseTape = entry.endsWith("/tape") || isOwn(entry);
if (mayUseTape && !process.env.JURY_REPORTING) require("./tape-reporter.cjs")(entry);
