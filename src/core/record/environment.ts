import { z } from "zod";

const Path = z.string().min(1).max(1000);

/** A local project's own installs, by their absolute paths. Runs see them read-only. */
export const Environment = z
  .object({
    virtualenv: Path,
    nodeModules: Path,
    /** The folders of a workspace's packages that have a node_modules too, relative to the project. */
    packageFolders: z.array(Path).max(200),
    node: Path,
    /** Gradle's user home, of which runs see the downloaded libraries and distributions. */
    gradleHome: Path,
    /** Differs whenever a file in them does. Without it, no result from them is cached. */
    stamp: z.string().max(100),
  })
  .partial();
export type Environment = z.infer<typeof Environment>;
