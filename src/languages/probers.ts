import type { Prober } from "./prober.ts";

const PROBERS = Object.values(
  import.meta.glob<Prober>("./*/probes/index.ts", { import: "default", eager: true }),
);

/** That of the language which most of these files are in. */
export function proberFor(paths: string[]): Prober | undefined {
  const count = ({ sourcePath }: Prober): number =>
    paths.filter((path) => sourcePath.test(path)).length;
  return PROBERS.filter((prober) => count(prober) > 0).sort((a, b) => count(b) - count(a))[0];
}
