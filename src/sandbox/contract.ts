/** Runs a command on files under limits. It knows nothing of juries and holds no secret. */
export interface Sandbox {
  /** Throws `SandboxFault` when the sandbox itself gives out, and never for what the command does. */
  run(command: Command): Promise<CommandResult>;
}

/**
 * A program that every backend has. Given the path of a job, it runs many tests through one runner,
 * each under its own limits, and prints a line of JSON for each. docs/development/extending.md has the protocol.
 */
export const BATCH_PROGRAM = "run-batch";

/** A gzipped tar that a backend unpacks once and keeps by its id. */
export interface Layer {
  id: string;
  /** Where the Sandbox object finds it in R2. A layer that a command made has none. */
  key?: string;
}

/** What is done to the workspace before a command starts, in this order. Paths are relative to it. */
export interface Overlay {
  /** A folder that this leaves empty goes too, as it does in git. */
  removed?: string[];
  /** In base64. */
  bytes?: Record<string, string>;
  /** Written as UTF-8. A file that exists keeps its mode. */
  files: Record<string, string>;
  executable?: Record<string, boolean>;
}

/** It runs in the workspace, which is `/workspace`. A backend with no mounts moves that path: see local/sandbox/folder-run.ts. */
export interface Command extends Overlay {
  /** No shell. `python3` and `node` are on the path where the backend has them. */
  argv: string[];
  /** Laid in the workspace in order, before the overlay. What a run changes in them ends with it. */
  layers?: Layer[];
  /** The user's own installs, which a run may read. local/sandbox/own-environment.ts says where. */
  environment?: {
    virtualenv?: string;
    nodeModules?: string;
    packageFolders?: string[];
    node?: string;
    gradleHome?: string;
  };
  stdin?: string;
  env?: Record<string, string>;
  limits: {
    timeoutMs: number;
    /** For all of the command's processes together. */
    memoryMb: number;
    /** Lifts the cap on memory that is reserved and not used. `memoryMb` still holds. */
    reservesMemory?: boolean;
    /** For each of stdout and stderr. */
    outputBytes: number;
    cpus?: number;
    /** What the command may write to files. 512 by default. */
    diskMb?: number;
  };
  /** Paths in the workspace to read back afterwards. Only regular files come back, 16 MB in all. */
  collect?: string[];
  /**
   * Makes this an install step. When it exits with 0, its workspace becomes the layer with this id.
   * While that layer is kept, the step succeeds without running.
   */
  installs?: string;
  /** Gives an install step the network and the user's registry settings, which no other run has. */
  downloads?: boolean;
}

export interface CommandResult {
  /** `missing`: the program is not installed, or this backend cannot run it and `stderr` says why. */
  ending: "exited" | "timeout" | "memory" | "output" | "disk" | "missing";
  /** 128 plus the signal's number after a signal, and null for any ending but `exited`. */
  exitCode: number | null;
  /** What was written before the end, however it ended, up to `outputBytes`. */
  stdout: string;
  stderr: string;
  collected: Record<string, string>;
  ms: number;
  cpuMs: number;
  peakMemoryMb: number;
  /** What this backend refuses to ordinary code, where a stronger one gives it a private stand-in. */
  withholds?: string;
}

export class SandboxFault extends Error {}

export interface SandboxStatus {
  backend: string;
  ready: boolean;
  /** Why it is not ready, and the remedy. */
  problem?: string;
  /** What this backend does not contain, or cannot run. */
  gaps?: string[];
  /** Why a stronger backend was passed over, and how to get it. */
  stronger?: string;
  /** The backend passed the probes here, but its authors could never run it. */
  untried?: true;
  /** Versions by language, on a laptop. */
  tools?: Record<string, string>;
}

/** Where commands really run. It must have been given a command's layers beforehand. */
export interface Backend extends Sandbox {
  run(command: Command, signal?: AbortSignal): Promise<CommandResult>;
  missingLayers(ids: string[]): Promise<string[]>;
  addLayer(id: string, archive: ReadableStream<Uint8Array>): Promise<void>;
}

/** A backend on the user's own machine, where what is installed decides what can run. */
export interface HostBackend extends Backend {
  status(): Promise<SandboxStatus>;
  removeLayers(ids: string[]): Promise<void>;
}

/** The exit status of an install step that has not failed, but needs a download before it can go on. */
export const NEEDS_DOWNLOAD = 75;

/** The result of an install step whose layer is already kept. */
export const ALREADY_INSTALLED: CommandResult = {
  ending: "exited",
  exitCode: 0,
  stdout: "",
  stderr: "",
  collected: {},
  ms: 0,
  cpuMs: 0,
  peakMemoryMb: 0,
};

/** A coding agent's own copy of the code, with secrets masked. */
export interface WorkingCopy extends Overlay, Pick<Command, "layers" | "env" | "environment"> {
  paths: string[];
  /** The proposal that it goes on from, for when its own copy of that is gone. */
  edits: Overlay;
}
