import type { Coverage } from "../../core/record/evidence.ts";
import type { Files } from "../../core/record/files.ts";
import type { Reach } from "../../core/record/reach.ts";
import { type ChangedCode, heartOf } from "../../core/source/changed-code.ts";
import { withFaults } from "./planted-fault.ts";

/** With no more changed statements than this, each gets a planted fault and a run of its own. */
const ONE_BY_ONE = 4;

/** What some passing tests were seen to run of a change. */
export interface Sighting {
  isReached: boolean;
  coverage: Coverage[];
  isPartial: boolean;
  alwaysEqual?: Reach["alwaysEqual"];
}

export const NOT_SEEN: Sighting = { isReached: false, coverage: [], isPartial: false };

export function coverageFrom(places: { path: string; line: number }[]): Coverage[] {
  return [...Map.groupBy(places, ({ path }) => path)].map(([path, own]) => ({
    path,
    covered: [...new Set(own.map(({ line }) => line))],
    uncovered: [],
  }));
}

/** Where coverage shows nothing, a test that fails at a planted fault shows that it gets there. */
export async function sightByFaults(
  files: Files,
  changed: ChangedCode[],
  isCaught: (faulty: Files) => Promise<boolean>,
): Promise<Sighting> {
  const heart = heartOf(changed);
  const catches = async (some: ChangedCode[]): Promise<boolean> => {
    const faulty = withFaults(files, some);
    return Object.keys(faulty).length > 0 && isCaught(faulty);
  };
  const isReached = await catches(heart);
  // In a compiled language, one fault in a place where no statement may stand hides all the others.
  const isWorthParting =
    heart.length > 1 &&
    (isReached
      ? heart.length <= ONE_BY_ONE
      : heart.some(({ path }) => !/\.(py|[cm]?[jt]sx?)$/.test(path)));
  const caught = heart.length === 1 && isReached ? heart : [];
  for (const code of isWorthParting ? heart.slice(0, ONE_BY_ONE) : []) {
    if (await catches([code])) caught.push(code);
  }
  const places = caught.flatMap(({ path, shownBy }) =>
    shownBy.map(({ runs: [line] }) => ({ path, line })),
  );
  return {
    isReached: isReached || caught.length > 0,
    coverage: coverageFrom(places),
    isPartial:
      (isReached || caught.length > 0) && (heart.length > ONE_BY_ONE || caught.length === 0),
  };
}
