// What the hooks for Node's test runners share.
const { appendFileSync, existsSync } = require("node:fs");
const { stripVTControlCharacters } = require("node:util");

const REPORT = "/workspace/.jury/report.jsonl";
const ROOT = "/workspace/";
const OWN_FRAME = new RegExp(
  String.raw`at (?:async )?(?:(\S+) .*?)?\(?(?:file://)?${ROOT}(.+?):(\d+):\d+`,
  "g",
);

const SCOPE = "/workspace/.jury/scope.json";
/** The test files to run and those to leave out, unless the whole suite runs. */
const scope = existsSync(SCOPE) ? require(SCOPE) : undefined;

function isLeftOut(path) {
  return Boolean(scope?.others.includes(relative(path)));
}

/** The files on the stack, innermost first. */
function callers() {
  const frames = String(new Error().stack).matchAll(
    /^ +at (?:.*? \()?(?:file:\/\/)?(.+?):\d+:\d+/gm,
  );
  return [...frames].map(([, path]) => path);
}

function relative(path) {
  return path.startsWith(ROOT) ? path.slice(ROOT.length) : path;
}

/** A file of the project's, and not of a package's. */
function isOwn(path) {
  return path.startsWith(ROOT) && !path.includes("node_modules/");
}

function describe(stack) {
  const [, type = "Error", message = stack.split("\n")[0]] =
    /^(\w*(?:Error|Exception))(?: \[\w+\])?: ?(.*)/m.exec(stack) ?? [];
  const frames = [...stack.matchAll(OWN_FRAME)]
    .map(([, name = null, path, line]) => ({ path, line: Number(line), name }))
    .filter((frame) => !frame.path.includes("node_modules/"));
  return { type, message: message.slice(0, 500), frames: frames.slice(0, 20).reverse() };
}

function begin() {
  appendFileSync(REPORT, "");
}

function report(file, titles, status, failure) {
  const entry = { name: [relative(file), ...titles].join(" > "), status };
  if (status === "fail") {
    const stack = stripVTControlCharacters(String(failure?.stack ?? failure));
    const foreignFrame = /^\s+at .*(node_modules\/|node:|<anonymous>\)$).*\n?/gm;
    entry.message = stack.replace(foreignFrame, "").slice(0, 2000);
    entry.error = describe(stack);
  }
  appendFileSync(REPORT, `${JSON.stringify(entry)}\n`);
}

module.exports = { isOwn, begin, callers, isLeftOut, relative, report, scope };
