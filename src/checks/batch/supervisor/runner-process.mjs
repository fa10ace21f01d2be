import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { Streams } from "./streams.mjs";
import { killGroup, residentMb, startClock } from "./processes.mjs";

const POLL_MS = 10;
/** For starting an interpreter, and for encoding a result: neither is the code's own time. */
const GRACE_MS = 10_000;
const FLOOD_BYTES = 2 ** 20;
/** A loop that prints slowly meets its time-out first, and is still a flood. */
const SLOW_FLOOD_BYTES = 2 ** 16;

/**
 * A language's runner, watched from outside. It reads tests from descriptor 3 and writes pieces of
 * a report there, a line of JSON each: `pid` starts the clock, `ms` stops it, `done` ends the test.
 */
export class Runner {
  alive = true;
  streams;
  #child;
  #memoryMb;
  #report = {};
  #clock = null;
  #ending = null;
  #wake = () => {};

  constructor([program, ...parameters], stdin, job) {
    this.#memoryMb = job.memoryMb;
    this.streams = new Streams(stdin);
    const stdio = [...this.streams.descriptors, "pipe"];
    this.#child = spawn(program, parameters, { stdio, detached: true });

    this.#child.on("error", (error) => this.#end(error.code === "ENOENT" ? "missing" : "exit"));
    this.#child.on("exit", () => killGroup(this.#child.pid));
    this.#child.on("close", (code, signal) => {
      this.#report.exit = code ?? signal;
      this.#end("exit");
    });
    createInterface({ input: this.#child.stdio[3] })
      .on("line", (line) => this.#receive(line))
      // Writing to a runner that has died fails, and `close` reports the death.
      .on("error", () => {});
  }

  send(test) {
    this.#child.stdio[3].write(`${JSON.stringify(test)}\n`);
  }

  /** Waits for the end of the work in hand, or ends it at a limit. */
  async watch(timeoutMs) {
    const began = performance.now();
    let ending = null;
    while (ending === null && this.alive && !this.#report.done) {
      await this.#pause();
      if (this.alive && !this.#report.done) ending = this.#brokenLimit(timeoutMs, began);
    }
    const ms = this.#report.ms ?? this.#clock?.() ?? 0;
    if (ending !== null) await this.#interrupt();
    ending ??= this.#naturalEnding();

    const report = { ...this.#report, ending, ms };
    this.#report = {};
    this.#clock = null;
    return report;
  }

  stop() {
    this.alive = false;
    killGroup(this.#child.pid);
    this.#child.stdio[3].destroy();
    this.streams.close();
  }

  #receive(line) {
    try {
      const piece = JSON.parse(line);
      Object.assign(this.#report, piece);
      if (piece.pid) this.#clock = startClock(piece.pid);
      if (piece.done) this.#wake();
    } catch {
      // A runner that is killed while it writes leaves half a line.
    }
  }

  #end(ending) {
    this.alive = false;
    this.#ending ??= ending;
    this.#wake();
  }

  #pause() {
    return new Promise((resolve) => {
      // The extra turn of the loop reads any report that is already waiting.
      const timer = setTimeout(() => setImmediate(resolve), POLL_MS);
      this.#wake = () => resolve(clearTimeout(timer));
    });
  }

  #brokenLimit(timeoutMs, began) {
    if (this.streams.printedBytes() > FLOOD_BYTES) return "output";
    const running = this.#clock !== null && this.#report.ms === undefined;
    if (!running) return performance.now() - began > timeoutMs + GRACE_MS ? "timeout" : null;
    if (residentMb(this.#report.pid) > this.#memoryMb) return "memory";
    if (this.#clock() <= timeoutMs) return null;
    return this.streams.printedBytes() > SLOW_FLOOD_BYTES ? "output" : "timeout";
  }

  /** A runner that forked for the test loses only the fork. */
  async #interrupt() {
    killGroup(this.#report.pid ?? this.#child.pid);
    const deadline = performance.now() + GRACE_MS;
    while (this.alive && !this.#report.done && performance.now() < deadline) await this.#pause();
    if (!this.#report.done) this.alive = false;
  }

  #naturalEnding() {
    if (this.streams.printedBytes() > FLOOD_BYTES) return "output";
    if (this.#report.peakMb > this.#memoryMb) return "memory";
    if (this.#report.done && this.#report.exit === undefined) return "finished";
    this.#report.stderr = this.streams.lastErrors();
    const starved = /out of memory|bad_alloc/i.test(this.#report.stderr);
    return starved && typeof this.#report.exit === "string" ? "memory" : (this.#ending ?? "exit");
  }
}
