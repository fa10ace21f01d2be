// A sandbox that stays open for a coding agent. supervisor/attend.py is its other side.
import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { type Command, type Overlay, SandboxFault } from "../../sandbox/contract.ts";
import { type Orders, requestFor } from "./supervise.ts";

const KEPT_COMPLAINT = 4000;
const PATIENCE_MS = 5000;

/** What an agent has that a run does not. It has the network too. */
export interface Visit {
  /** Paths of this machine's that it may read. */
  readable: string[];
  closedPorts: number[];
  /** In base64, by their paths in its home. */
  home: Record<string, string>;
  /** The project's files, which count even where its rules ignore them. */
  paths: string[];
  /** Laid after the command's overlay, and counted as the agent's own. */
  edits: Overlay;
  /** The largest change that is reported. */
  most: { files: number; bytes: number };
}

export interface Attended {
  /** The workspace, as the agent sees it. */
  workspace: string;
  input: Writable;
  output: Readable;
  /** A line of JSON on the workspace and the sign-in. The agent could have shaped it. */
  inspect(): Promise<string>;
  /** Gives the last of what was written to standard error, once every process and file is gone. */
  ended: Promise<string>;
  end(): void;
}

export function visited(
  supervisor: ChildProcess,
  command: Command,
  { home, paths, edits, most }: Visit,
  orders: Orders,
  leftovers?: AsyncDisposable,
): Attended {
  const [control, answers, errors, input, output] = supervisor.stdio as unknown as [
    Writable,
    Readable,
    Readable,
    Writable,
    Readable,
  ];
  const ignore = (): void => {};
  for (const stream of [control, input, output]) stream.on("error", ignore);
  let complaint = "";
  errors.setEncoding("utf8").on("data", (text: string) => {
    complaint = (complaint + text).slice(-KEPT_COMPLAINT);
  });
  const ended = once(supervisor, "close")
    .catch((error: unknown) => (complaint = String(error)))
    .then(() => leftovers?.[Symbol.asyncDispose]())
    .then(() => complaint);
  supervisor.on("exit", () => output.resume());

  const attends = { home, paths, edits, most };
  control.write(`${JSON.stringify({ ...requestFor(command), ...orders, attends })}\n`);
  const lines = createInterface(answers)[Symbol.asyncIterator]();
  return {
    workspace: `${orders.folder ?? ""}/workspace`,
    input,
    output,
    async inspect() {
      control.write("\n");
      const line = await lines.next();
      if (line.done) throw new SandboxFault("The sandbox ended before the change was read.");
      return line.value;
    },
    ended,
    end() {
      control.destroy();
      setTimeout(() => supervisor.kill("SIGKILL"), orders.folder ? PATIENCE_MS : 0).unref();
    },
  };
}
