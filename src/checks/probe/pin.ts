import { hashText } from "../../core/hash.ts";
import type { Change, Files } from "../../core/record/files.ts";
import { replaceRanges } from "../../core/source/lines.ts";
import type { Sight } from "../../languages/prober.ts";
import { hasFailed } from "../project/results.ts";
import type { Probe, ProbeRunner } from "./runner.ts";

/** A probe as a test of the project's own, which expects what one version does. */
export interface Pin {
  probe: Probe;
  /** Part of its name in a report. */
  tag: string;
  title: string;
  body: string;
}

export function pinOf(
  runner: ProbeRunner,
  probe: Probe,
  sight: Sight,
  isExact: boolean,
): Pin | undefined {
  const { path } = probe.within;
  const body = runner.prober.pin(probe, sight, isExact, { path, source: runner.tests[path] ?? "" });
  return body === undefined ? undefined : titled(probe, body);
}

export function titled(probe: Probe, body: string): Pin {
  const tag = hashText(body).slice(0, 6);
  const called = [probe.call, ...probe.setup].join(" ").match(/[a-z]\w*(?=\()/gi) ?? [];
  const name = called.find((each) => !/^(str|repr|list|len|format|String)$/.test(each)) ?? "result";
  return { probe, tag, title: `${name}_${tag}`, body };
}

/** The version's files of tests, with these added. With `isAlone` their own tests do not run. */
export function withPins(
  runner: ProbeRunner,
  version: Change,
  pins: Pin[],
  isAlone = false,
): Files {
  const files = [...Map.groupBy(pins, ({ probe }) => probe.within.path)].map(([path, own]) => {
    const source = version.files[path] ?? runner.tests[path] ?? "";
    const edits = own.flatMap(
      ({ probe, title, body }) => runner.placeOf(source, probe.within)?.add?.(title, body) ?? [],
    );
    const off = isAlone ? runner.read(source).places.flatMap((place) => place.off ?? []) : [];
    const written = replaceRanges(source, [...off, ...edits]);
    return [path, runner.prober.withImports?.({ path, source: written }) ?? written] as const;
  });
  return Object.fromEntries(files);
}

/** Whether each test passes on the version. Undefined where the run does not tell. */
export async function runPins(
  runner: ProbeRunner,
  version: Change,
  pins: Pin[],
): Promise<(boolean | undefined)[]> {
  if (pins.length === 0) return [];
  const files = withPins(runner, version, pins, true);
  const { entries, exitStatus } = await runner.run(version, files, Object.keys(files), false);
  return pins.map(({ tag }) => {
    const own = entries.filter(({ name }) => name.includes(tag));
    if (own.some(hasFailed)) return false;
    if (own.length > 0) return own.every(({ status }) => status === "pass") || undefined;
    // A runner that does not name its tests can only speak for them all.
    return (
      (exitStatus.status === "pass" && !entries.some(({ name }) => name.includes(" > "))) ||
      undefined
    );
  });
}
