import { posix } from "node:path";
import type { Files } from "../../../core/record/files.ts";
import { type PackageJson, readPackageJson } from "./package-json.ts";

/** A package whose source is in the project. The root's folder is ".". */
export interface LocalPackage {
  folder: string;
  manifest: PackageJson;
  /** The project's other packages that it depends on. `isExplicit` where its manifest says so. */
  needs: { name: string; local: LocalPackage; isExplicit: boolean }[];
}

export function localPackages(manifests: Files): LocalPackage[] {
  const all = Object.entries(manifests)
    .filter(([path]) => posix.basename(path) === "package.json")
    .map(([path, text]): LocalPackage => {
      return { folder: posix.dirname(path), manifest: readPackageJson(text), needs: [] };
    });
  const hasMembers = "workspaces" in readPackageJson(manifests["package.json"]);
  for (const each of all) {
    const { dependencies, devDependencies } = each.manifest;
    for (const [name, range] of Object.entries({ ...dependencies, ...devDependencies })) {
      const path = /^(?:file|link|portal):(.*)/.exec(range)?.[1];
      const isExplicit = path !== undefined || range.startsWith("workspace:");
      const local = all.find(({ folder, manifest }) =>
        path === undefined
          ? manifest.name === name && (isExplicit || hasMembers)
          : posix.join(folder, "/") === posix.join(each.folder, path, "/"),
      );
      if (local && /^(@[\w.-]+\/)?\w[\w.-]*$/.test(name))
        each.needs.push({ name, local, isExplicit });
    }
  }
  return all;
}

/** Each after those that it needs. */
export function inBuildOrder(packages: LocalPackage[]): LocalPackage[] {
  const [seen, ordered] = [new Set<LocalPackage>(), [] as LocalPackage[]];
  const visit = (each: LocalPackage): void => {
    if (seen.has(each)) return;
    seen.add(each);
    for (const { local } of each.needs) visit(local);
    ordered.push(each);
  };
  packages.forEach(visit);
  return ordered;
}
