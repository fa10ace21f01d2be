import { dirname } from "node:path/posix";
import { BATCH_PROGRAM, type Command } from "../../sandbox/contract.ts";

const MOST_KEPT = 64;
const LONGEST_SOURCE = 100_000;

/**
 * The compiled form of the Python files that lie beside a batch's job, by path and text. Only the
 * supervisor compiles, before the command starts, so no run can change what another is given.
 */
export class BytecodeCache {
  readonly #kept = new Map<string, string>();

  /** Null asks the supervisor to compile the file. */
  known({ argv: [program, job = ""], files }: Command): Record<string, string | null> {
    const modules = Object.entries(program === BATCH_PROGRAM ? files : {}).filter(
      ([path, text]) =>
        path.endsWith(".py") && dirname(path) === dirname(job) && text.length < LONGEST_SOURCE,
    );
    return Object.fromEntries(
      modules.map(([path, text]) => [path, this.#kept.get(`${path}\0${text}`) ?? null]),
    );
  }

  keep({ files }: Command, compiled: Record<string, string>): void {
    if (this.#kept.size > MOST_KEPT) this.#kept.clear();
    for (const [path, code] of Object.entries(compiled)) {
      this.#kept.set(`${path}\0${files[path]}`, code);
    }
  }
}
