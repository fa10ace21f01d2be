/** Runs a command on files under limits. It knows nothing of juries and holds no secret. */
export interface Sandbox {
  /** Throws `SandboxFault` when the sandbox itself gives out, and never for what the command does. */
  run(command: Command): Promise<CommandResult>;
}

/** A gzipped tar that a backend unpacks once and keeps by its id. */
export interface Layer {
  id: string;
  /** Where the Sandbox object finds it in R2. */
  key: string;
}

export interface Command {
  /** No shell. `python3` and `node` are on the path where the backend has them. */
  argv: string[];
  /** Copied into the workspace before `files`. */
  layers?: Layer[];
  /** Text by path, relative to the workspace, which is the working directory and always `/workspace`. */
  files: Record<string, string>;
  stdin?: string;
  env?: Record<string, string>;
  limits: { timeoutMs: number; memoryMb: number; outputBytes: number; cpus?: number };
  /** Paths in the workspace to read back afterwards. */
  collect?: string[];
}

export interface CommandResult {
  /** `missing` means that the program is not installed. */
  ending: "exited" | "timeout" | "memory" | "output" | "missing";
  exitCode: number | null;
  /** What was written before the end, however it ended, up to `outputBytes`. */
  stdout: string;
  stderr: string;
  collected: Record<string, string>;
  ms: number;
  cpuMs: number;
  peakMemoryMb: number;
}

export class SandboxFault extends Error {}
