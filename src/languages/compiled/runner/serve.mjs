// Starts the compiled program once for each test. The program appends a line to $JURY_RESULT for
// each value, and the host reads them.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import fs, { readFileSync, writeFileSync, writeSync } from "node:fs";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import { createInterface } from "node:readline";

const LONGEST_LINE = 500_000;
const KEPT_ERRORS = 20_000;
/** The run with checks ends within the grace that the supervisor gives, and the batch's spare memory. */
const CHECKED = { ms: 8000, mb: 400, keptErrors: 100_000 };
const read = (name) => JSON.parse(readFileSync(new URL(name, import.meta.url), "utf8"));
const [plan, errors] = [read("plan.json"), read("errors.json")];
const JURY_RESULT = `${tmpdir()}/.jury-result`;
const ownFiles = fs.readdirSync(".");
const channel = new Socket({ fd: 3 });
const send = (piece) => channel.write(`${JSON.stringify(piece)}\n`);

function peakMbOf(pid) {
  try {
    return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;
  } catch {
    return 0;
  }
}

function bounded(line) {
  if (line.length <= LONGEST_LINE) return line;
  return `${line.split(" ", 1)[0]} Large("${createHash("sha256").update(line).digest("hex")}")`;
}

/** Repeats a run on the same input, in a folder of links, so that the files that it makes are not seen. */
async function runChecked([program, ...parameters], env, deadline) {
  if (!fs.existsSync(program)) return { unchecked: "missing" };
  const cwd = fs.mkdtempSync(`${tmpdir()}/.jury-checked-`);
  for (const name of ownFiles) fs.symlinkSync(`${process.cwd()}/${name}`, `${cwd}/${name}`);
  const input = Buffer.alloc(fs.fstatSync(0).size);
  fs.readSync(0, input, 0, input.length, 0);
  const child = spawn(`${process.cwd()}/${program}`, parameters, {
    cwd,
    env,
    stdio: ["pipe", "ignore", "pipe"],
  });
  child.stdin.on("error", () => {}).end(input);
  let checked = "";
  child.stderr.setEncoding("utf8").on("data", (text) => {
    checked = (checked + text).slice(-CHECKED.keptErrors);
  });
  const poll = setInterval(() => {
    if (performance.now() < deadline && peakMbOf(child.pid) < CHECKED.mb) return;
    child.kill("SIGKILL");
    child.stderr.destroy();
  }, 5);
  await once(child, "close");
  clearInterval(poll);
  fs.rmSync(cwd, { recursive: true, force: true });
  return child.killed ? { unchecked: "stopped" } : { checked };
}

async function run([program, ...parameters], index) {
  if (errors.missing) return { printed: { status: "missing" } };
  const compileError = errors.code ?? errors[index];
  if (compileError) return { printed: { compileError } };

  writeFileSync(JURY_RESULT, "");
  const env = { ...process.env, JURY_RESULT, JURY_TEST: index };
  // A program stays in this process's group, which the supervisor ends with the test.
  const detached = index !== undefined;
  const child = spawn(program, parameters, {
    env,
    detached,
    stdio: ["inherit", "inherit", "pipe"],
  });
  const began = performance.now();
  send({ pid: child.pid });
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (text) => {
    if (stderr.length < KEPT_ERRORS) stderr += text;
    writeSync(2, text);
  });
  let peakMb = peakMbOf(child.pid);
  const poll = setInterval(() => (peakMb = Math.max(peakMb, peakMbOf(child.pid))), 5);
  const [code, signal] = await once(child, "close");
  clearInterval(poll);
  const lines = readFileSync(JURY_RESULT, "utf8").split("\n").map(bounded);
  const printed = { lines, stderr: stderr.slice(0, KEPT_ERRORS), status: code ?? signal };
  const ms = performance.now() - began;
  // The supervisor kills a test at a limit.
  if (!plan.checked || signal === "SIGKILL") return { ms, peakMb, printed };
  send({ ms });
  const second = await runChecked(plan.checked, env, began + CHECKED.ms);
  return { ms, peakMb, printed: { ...printed, ...second } };
}

if (process.argv[2] === "program") {
  send({ ...(await run(plan.program)), done: true });
} else {
  send({ done: true });
  for await (const line of createInterface({ input: channel })) {
    send({ ...(await run(plan.run, JSON.parse(line).index)), done: true });
  }
}
