import { changedPaths, textOf } from "../../core/patch/change.ts";
import { fileAt } from "../../core/patch/paths.ts";
import type { Environment } from "../../core/record/environment.ts";
import type { Change, Files } from "../../core/record/files.ts";
import { ECOSYSTEMS } from "./ecosystems.ts";
import { readPackageJson } from "../../languages/javascript/project/package-json.ts";

const PACKAGE_FIELDS = /dependencies|^(overrides|resolutions|workspaces|pnpm)$/i;
/** Settings of tools that install nothing. */
const OTHER_TOOL = /^\[+tool[.:](?!poetry|uv|pdm|hatch|setuptools|flit)/;

/** The paths of a change that are manifests or lock files. */
export function manifestsIn(change: Change): string[] {
  return changedPaths(change).filter((path) =>
    ECOSYSTEMS.some(({ manifests }) => manifests.test(path)),
  );
}

/** The user's own installs, without those that a change to the manifests has made stale. */
export function environmentAfter(
  environment: Environment | undefined,
  before: Files,
  change: Change,
): Environment | undefined {
  if (!environment) return undefined;
  const altered = manifestsIn(change).filter((path) => {
    const old = fileAt(before, path);
    const now = change.removed?.includes(path) ? undefined : (textOf(change, path) ?? old);
    return packagesAsked(path, old) !== packagesAsked(path, now);
  });
  const fresh = { ...environment };
  for (const { own, manifests } of ECOSYSTEMS) {
    if (own && altered.some((path) => manifests.test(path))) delete fresh[own];
  }
  return Object.values(fresh).some(Boolean) ? fresh : undefined;
}

/** A manifest without the parts that are known to have no bearing on what is installed. */
function packagesAsked(path: string, text = ""): string {
  if (/(^|\/)package\.json$/.test(path)) {
    const fields = Object.entries(readPackageJson(text));
    return JSON.stringify(fields.filter(([name]) => PACKAGE_FIELDS.test(name)));
  }
  const sections = text.split(/^(?=\[)/m).filter((section) => !OTHER_TOOL.test(section));
  const lines = sections.join("").split("\n");
  const isLock = path.includes("lock");
  return lines
    .filter(
      (line) => !/^\s*(#|$)/.test(line) && (isLock || !/^(version|description) ?=/.test(line)),
    )
    .join("\n");
}
