import { z } from "zod";

export const MANIFESTS =
  /^((?!.*(node_modules|fixtures)\/)([^/]+\/){0,3}package\.json|package-lock\.json|npm-shrinkwrap\.json|yarn\.lock|\.yarnrc\.yml|pnpm-(lock|workspace)\.yaml|(\.yarn\/)?patches\/[^/]+\.patch|\.nvmrc|\.node-version|\.tool-versions)$/;

const Named = z.record(z.string(), z.string()).catch({});
const PackageJson = z.looseObject({
  name: z.string().catch(""),
  packageManager: z.string().catch(""),
  engines: Named,
  volta: Named,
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
    return PackageJson.parse({});
  }
}

export function dependenciesOf(manifest: PackageJson): string[] {
  return Object.keys({ ...manifest.dependencies, ...manifest.devDependencies });
}
