import { z } from "zod";

const Path = z.string().min(1).max(1000).optional();

/** A local project's own installs, by their absolute paths. Runs see them read-only. */
export const Environment = z.object({ virtualenv: Path, nodeModules: Path, node: Path });
export type Environment = z.infer<typeof Environment>;
