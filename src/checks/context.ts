import type { ProjectStore } from "../projects/contract.ts";
import type { Sandbox } from "../sandbox/contract.ts";

/** All that a check can reach. */
export interface CheckContext {
  sandbox: Sandbox;
  projects: ProjectStore;
}
