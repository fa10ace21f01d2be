import { z } from "zod";

const Named = z.record(z.string(), z.string()).catch({});
const PackageJson = z.looseObject({
  scripts: Named,
  dependencies: Named,
  devDependencies: Named,
});
export type PackageJson = z.infer<typeof PackageJson>;

/** A file that is missing or broken reads as empty. */
export function readPackageJson(text = "{}"): PackageJson {
  try {
    return PackageJson.parse(JSON.parse(text));
  } catch {
    return { scripts: {}, dependencies: {}, devDependencies: {} };
  }
}

export function dependenciesOf(manifest: PackageJson): string[] {
  return Object.keys({ ...manifest.dependencies, ...manifest.devDependencies });
}
