import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { z } from "zod";
import { start } from "../../test/support/command.ts";
import { startServer, type TestServer } from "../../test/support/server.ts";

/** Only what a user reads, and loosely, so that an older checkout can be measured too. */
const Verdict = z.object({
  outcome: z.string(),
  confidence: z.string(),
  confidenceReason: z.string(),
  explanation: z.string(),
  checked: z.array(z.string()),
  unchecked: z.array(z.string()),
  patch: z.string().nullable(),
  winner: z.number().optional(),
  question: z
    .object({ input: z.string().optional(), choices: z.array(z.looseObject({})) })
    .optional(),
  moves: z.array(z.looseObject({})).optional(),
  movedTests: z.array(z.looseObject({})).optional(),
  offeredTests: z.object({ patch: z.string() }).optional(),
});

export interface Review {
  status: number | null;
  verdict?: z.infer<typeof Verdict>;
  /** What the command printed, where it gave no verdict. */
  complaint?: string;
  seconds: number;
}

/** A checkout of Code Jury, used as its users use it. */
export class Product {
  /** Its commit, and a digest of any uncommitted change to what runs. */
  readonly version: string;
  readonly #checkout: string;
  #server?: TestServer;

  constructor(checkout: string) {
    this.#checkout = checkout;
    const git = (...args: string[]): string =>
      execFileSync("git", args, { cwd: checkout, encoding: "utf8", maxBuffer: 2 ** 28 }).trim();
    const edits = git("diff", "HEAD", "--", "src", "agents", "package-lock.json");
    const digest = edits && `+${createHash("sha256").update(edits).digest("hex").slice(0, 7)}`;
    this.version = git("rev-parse", "--short", "HEAD") + digest;
  }

  async run(folder: string, words: string[]): Promise<Review> {
    const jury = join(this.#checkout, "bin/jury.mjs");
    if (!this.#server) {
      // Any command builds the checkout first.
      execFileSync(process.execPath, [jury, "--help"], { stdio: ["ignore", "ignore", "inherit"] });
      this.#server = await startServer({ model: "none", checkout: this.#checkout });
    }
    const began = performance.now();
    const command = [process.execPath, jury, ...words, "--json", "--data", this.#server.data];
    const { status, stdout, stderr } = await start(command, { cwd: folder });
    const seconds = Math.round((performance.now() - began) / 100) / 10;
    const printed = z.object({ verdict: Verdict }).safeParse(JSON.parse(stdout || "null"));
    if (printed.success) return { status, verdict: printed.data.verdict, seconds };
    return { status, complaint: `${stdout}${stderr}`.trim().slice(-500), seconds };
  }

  async close(): Promise<void> {
    await this.#server?.close();
  }
}
