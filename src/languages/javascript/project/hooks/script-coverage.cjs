// Turns the coverage that Node, Jest or Vitest wrote into the lines that ran.
const { appendFileSync, existsSync, globSync, readdirSync, readFileSync } = require("node:fs");
const { fileURLToPath } = require("node:url");
const { relative } = require("./report.cjs");

const ISTANBUL = globSync("/tmp/istanbul/*/coverage-final.json");
const V8 = "/tmp/v8-coverage";
/** For these files what runs as they load counts too, and no other file does. */
const WATCHED = JSON.parse(process.env.JURY_WATCHED_FILES ?? "null");

function readJson(path) {
  return JSON.parse(readFileSync(path, "utf8"));
}

function note(path, line) {
  appendFileSync("/workspace/.jury/lines.txt", `${relative(path)}:${line}\n`);
}

function noteIstanbul(file) {
  const idle = Object.entries(file.fnMap).filter(([id]) => file.f[id] === 0);
  const onlyDefined = idle.map(([, { loc }]) => loc.start.line === loc.end.line && loc.start.line);
  for (const [id, count] of Object.entries(file.s)) {
    const { line } = file.statementMap[id].start;
    if (count > 0 && !onlyDefined.includes(line)) note(file.path, line);
  }
}

function noteV8({ url, functions: [whole, ...functions] }) {
  if (!url.startsWith("file:///workspace/") || url.includes("/node_modules/")) return;
  const path = fileURLToPath(url);
  if (!existsSync(path) || (WATCHED && !WATCHED.includes(relative(path)))) return;
  const source = readFileSync(path, "utf8");
  // Offsets into code that a loader rewrote say nothing about the file. Stripping types keeps
  // them, and only adds a comment that names the file.
  const added = whole.ranges[0].endOffset - source.length;
  if (added < 0 || added > url.length + 20) return;

  // Ranges come outermost first, so the last one written is the most exact.
  const ran = new Uint8Array(source.length);
  for (const range of [...(WATCHED ? [whole] : []), ...functions].flatMap((each) => each.ranges)) {
    ran.fill(range.count > 0 ? 1 : 0, range.startOffset, range.endOffset);
  }
  // Loading a file runs the line of a one-line function, but not the function. That matters
  // only where loading counts: elsewhere the line may be a statement that has an idle callback.
  for (const { count, startOffset, endOffset } of functions.map(({ ranges }) => ranges[0])) {
    if (!WATCHED || count > 0 || source.slice(startOffset, endOffset).includes("\n")) continue;
    ran.fill(0, source.lastIndexOf("\n", startOffset) + 1, endOffset);
  }
  let offset = 0;
  source.split("\n").forEach((line, index) => {
    const start = line.search(/[^\s})\]]/);
    if (start >= 0 && ran[offset + start]) note(path, index + 1);
    offset += line.length + 1;
  });
}

if (ISTANBUL.length > 0) {
  for (const path of ISTANBUL) Object.values(readJson(path)).forEach(noteIstanbul);
} else {
  for (const name of readdirSync(V8)) readJson(`${V8}/${name}`).result.forEach(noteV8);
}
