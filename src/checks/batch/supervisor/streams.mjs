import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const KEPT_CHARACTERS = 4000;

let opened = 0;

/**
 * A runner's standard streams. They are files, so that all a test printed can be read the moment
 * it ends, and they are held open, so that code which tidies the temporary folder breaks nothing.
 */
export class Streams {
  descriptors;
  #paths;

  constructor(stdin) {
    const name = join(tmpdir(), `.jury-${process.pid}-${opened++}`);
    this.#paths = [`${name}.in`, `${name}.out`, `${name}.err`];
    fs.writeFileSync(this.#paths[0], stdin);
    this.descriptors = this.#paths.map((path, index) => fs.openSync(path, index ? "a+" : "r"));
  }

  printedBytes() {
    const [, stdout, stderr] = this.descriptors;
    return fs.fstatSync(stdout).size + fs.fstatSync(stderr).size;
  }

  lastErrors() {
    return readWhole(this.descriptors[2]).slice(-KEPT_CHARACTERS);
  }

  /** What was printed since the last call. Text past the cut is stood for by a digest. */
  takeOutput(wantedCharacters) {
    const [, stdout, stderr] = this.descriptors;
    const whole = readWhole(stdout).trimEnd();
    fs.ftruncateSync(stdout);
    fs.ftruncateSync(stderr);
    const output = whole.slice(0, KEPT_CHARACTERS + wantedCharacters);
    if (output === whole) return { output };
    return { output, outputDigest: createHash("sha256").update(whole).digest("hex") };
  }

  close() {
    for (const descriptor of this.descriptors) fs.closeSync(descriptor);
    for (const path of this.#paths) fs.rmSync(path, { force: true });
  }
}

function readWhole(descriptor) {
  const bytes = Buffer.alloc(fs.fstatSync(descriptor).size);
  fs.readSync(descriptor, bytes, { position: 0 });
  return bytes.toString();
}
