import type { Files } from "../../../core/record/files.ts";
import { readPackageJson } from "./package-json.ts";

/** A package manager other than npm. `berry` is Yarn from version 2 on. */
export interface OtherManager {
  kind: "pnpm" | "yarn" | "berry";
  program: "pnpm" | "yarn";
  /** Its makers' package in the registry. */
  source: string;
}

/** Later ones are not Node programs, so the download could not keep them from starting others. */
const NEWEST_PNPM = 11;
const PNPM_BY_LOCK: Record<string, string> = { 5: "7", 6: "8" };
const BERRY_BY_LOCK: Record<string, string> = { 4: "3", 5: "3", 6: "3" };

function pnpm(version: string): OtherManager {
  const usable = Number.parseInt(version) > NEWEST_PNPM ? NEWEST_PNPM : version;
  return { kind: "pnpm", program: "pnpm", source: `pnpm@${usable}` };
}

function yarn(version: string): OtherManager {
  const major = Number.parseInt(version);
  if (major === 1) return { kind: "yarn", program: "yarn", source: `yarn@${version}` };
  // Not every release is in the registry, and those of one major version share their lock file.
  return { kind: "berry", program: "yarn", source: `@yarnpkg/cli-dist@${Math.max(major, 3)}` };
}

/** The one that the project names, or else that of its lock file. Undefined for npm. */
export function otherManagerOf(manifests: Files): OtherManager | undefined {
  const { packageManager } = readPackageJson(manifests["package.json"]);
  const [, name, version = ""] = /^(npm|pnpm|yarn)@(\d+(?:\.\d+){0,2})/.exec(packageManager) ?? [];
  if (name === "npm") return undefined;
  if (name) return name === "pnpm" ? pnpm(version) : yarn(version);
  if ("package-lock.json" in manifests) return undefined;
  if ("pnpm-lock.yaml" in manifests || "pnpm-workspace.yaml" in manifests) {
    const format = /^lockfileVersion: '?(\d+)/m.exec(manifests["pnpm-lock.yaml"] ?? "")?.[1];
    return pnpm(PNPM_BY_LOCK[format ?? ""] ?? "10");
  }
  const format = /^__metadata:\s+version: (\d+)/m.exec(manifests["yarn.lock"] ?? "")?.[1];
  if (format || ".yarnrc.yml" in manifests) return yarn(BERRY_BY_LOCK[format ?? ""] ?? "4");
  return "yarn.lock" in manifests ? yarn("1") : undefined;
}

/** The program that runs the project's scripts. npm needs no download, so it does where it can. */
export function scriptRunnerOf(manifests: Files): string {
  const manager = otherManagerOf(manifests);
  if (!manager) return "npm";
  const isNeeded = Object.entries(manifests).some(([path, text]) => {
    if (!path.endsWith("package.json")) return false;
    const manifest = readPackageJson(text);
    return (
      "devEngines" in manifest || Object.values(manifest.scripts).join().includes(manager.program)
    );
  });
  const needsItsOwn = manager.kind === "berry" || "pnpm-workspace.yaml" in manifests;
  return isNeeded || needsItsOwn ? manager.program : "npm";
}
