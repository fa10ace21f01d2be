import type { Command } from "./contract.ts";

/** The program in the image that reads one job on stdin and prints its `Answer`. */
export const JOB_PROGRAM = "/usr/local/bin/sandbox-job";

/** `archive` is a path in the container. */
export type ContainerJob =
  | { type: "run"; command: Command; archive?: string }
  | { type: "missingLayers"; ids: string[] }
  | { type: "addLayer"; id: string; archive: string };
