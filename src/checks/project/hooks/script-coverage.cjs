// Turns the coverage that Node, Jest or Vitest wrote into the lines that ran.
const { appendFileSync, existsSync, readdirSync, readFileSync } = require("node:fs");
const { fileURLToPath } = require("node:url");
const { relative } = require("./report.cjs");

const ISTANBUL = "/tmp/istanbul/coverage-final.json";
const V8 = "/tmp/v8-coverage";

function readJson(path) {
  return JSON.parse(readFileSync(path, "utf8"));
}

function note(path, line) {
  appendFileSync("/workspace/.jury/lines.txt", `${relative(path)}:${line}\n`);
}

function noteIstanbul(file) {
  for (const [id, count] of Object.entries(file.s)) {
    if (count > 0) note(file.path, file.statementMap[id].start.line);
  }
}

function noteV8({ url, functions: [whole, ...functions] }) {
  if (!url.startsWith("file:///workspace/") || url.includes("/node_modules/")) return;
  const path = fileURLToPath(url);
  if (!existsSync(path)) return;
  const source = readFileSync(path, "utf8");
  // Offsets into code that a loader rewrote say nothing about the file. Stripping types keeps
  // them, and only adds a comment that names the file.
  const added = whole.ranges[0].endOffset - source.length;
  if (added < 0 || added > url.length + 20) return;

  // Ranges come outermost first, so the last one written is the most exact.
  const ran = new Uint8Array(source.length);
  for (const range of functions.flatMap((each) => each.ranges)) {
    ran.fill(range.count > 0 ? 1 : 0, range.startOffset, range.endOffset);
  }
  let offset = 0;
  source.split("\n").forEach((line, index) => {
    const code = ran.subarray(offset + line.search(/\S/), offset + line.trimEnd().length);
    if (line.trim() !== "" && code.includes(1)) note(path, index + 1);
    offset += line.length + 1;
  });
}

if (existsSync(ISTANBUL)) {
  Object.values(readJson(ISTANBUL)).forEach(noteIstanbul);
} else {
  for (const name of readdirSync(V8)) readJson(`${V8}/${name}`).result.forEach(noteV8);
}
