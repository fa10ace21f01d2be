import type { Layer } from "../sandbox/contract.ts";

export interface ManifestEntry {
  path: string;
  hash: string;
  bytes: number;
  executable: boolean;
}

/** One owner's stored projects. */
export interface ProjectStore {
  manifest(projectId: string): Promise<ManifestEntry[]>;
  /** The bytes of those of the paths that exist. */
  read(projectId: string, paths: string[]): Promise<Map<string, Uint8Array>>;
  /** Unpacked in order, they make the whole project in a sandbox. */
  layers(projectId: string): Promise<Layer[]>;
}
