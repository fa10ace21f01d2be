import { changedPaths, textOf } from "../../core/patch/change.ts";
import { fileAt } from "../../core/patch/paths.ts";
import type { Environment } from "../../core/record/environment.ts";
import type { Change, Files } from "../../core/record/files.ts";
import { ECOSYSTEMS } from "../../languages/ecosystems.ts";

/** The paths of a change that are manifests or lock files. */
export function manifestsIn(change: Change): string[] {
  return changedPaths(change).filter((path) =>
    ECOSYSTEMS.some(({ packages }) => packages.manifests.test(path)),
  );
}

/** The user's own installs, without those that a change to the manifests has made stale. */
export function environmentAfter(
  environment: Environment | undefined,
  before: Files,
  change: Change,
): Environment | undefined {
  if (!environment) return undefined;
  const fresh = { ...environment };
  for (const { packages } of ECOSYSTEMS) {
    const isAltered = (path: string): boolean => {
      const old = fileAt(before, path) ?? "";
      const now = change.removed?.includes(path) ? "" : (textOf(change, path) ?? old);
      const asked = (text: string): string => packages.packagesAsked?.(path, text) ?? text;
      return packages.manifests.test(path) && asked(old) !== asked(now);
    };
    if (packages.own && changedPaths(change).some(isAltered)) delete fresh[packages.own];
  }
  const { virtualenv, nodeModules, node, gradleHome } = fresh;
  return (virtualenv ?? nodeModules ?? node ?? gradleHome) ? fresh : undefined;
}
