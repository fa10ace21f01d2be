import type { Files } from "../../../core/record/files.ts";
import { readPackageJson } from "./package-json.ts";

/** The hooks need the first. */
const [OLDEST, NEWEST] = [18, 60];
const LTS_NAMES = ["hydrogen", "iron", "jod", "krypton"];

function allows(range: string, major: number): boolean {
  const comparisons = range
    .replace(/(\d\S*) - (\S+)/, ">=$1 <=$2")
    .matchAll(/([<>]?)(=?)[\s^~v]*(\d+)((?:\.[\dx*]+)*)/g);
  return [...comparisons].every(([, sign, orEqual, number, rest = ""]) => {
    const bound = Number(number);
    if (sign === ">") return major >= bound;
    if (sign === "<") return orEqual || /[1-9]/.test(rest) ? major <= bound : major < bound;
    return major === bound;
  });
}

/** The major versions of Node that a project keeps to, newest first. Empty where any new one will do. */
export function pinnedMajors(manifests: Files): number[] {
  const { engines, volta } = readPackageJson(manifests["package.json"]);
  const pinned =
    manifests[".nvmrc"] ??
    manifests[".node-version"] ??
    /^node(?:js)? +(\S+)/m.exec(manifests[".tool-versions"] ?? "")?.[1] ??
    volta.node;
  const written = (pinned ?? engines.node ?? "").replace(/#.*/g, "").toLowerCase();
  const named = LTS_NAMES.findIndex((name) => written.includes(name));
  const ranges = named < 0 ? written.split("||") : [String(OLDEST + 2 * named)];
  const majors = Array.from({ length: NEWEST - OLDEST + 1 }, (_, index) => NEWEST - index);
  const allowed = majors.filter((major) => ranges.some((range) => allows(range, major)));
  return allowed.includes(NEWEST) ? [] : allowed;
}
