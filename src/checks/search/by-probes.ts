import { changedPaths } from "../../core/patch/change.ts";
import type { ResultOf, SpecOf } from "../../core/record/check.ts";
import type { CheckContext } from "../context.ts";
import { bodyOf } from "../probe/cells.ts";
import { explore } from "../probe/explore.ts";
import { cellOf, differ, isTelling } from "../probe/sight.ts";

const MOST_SEPARATING = 3;
/** Each costs a place in the record for every proposal. */
const MOST_PROBES = 100;

/** Tells changes to a project apart on variants of the project's own tests. */
export async function searchByProbes(
  { workspace, proposals, task = "", secrets, seeds: known, seed }: SpecOf<"search">,
  context: CheckContext,
): Promise<Omit<ResultOf<"search">, "type"> | undefined> {
  const versions = proposals.filter((proposal) => changedPaths(proposal).length > 0);
  if (versions.length < 2) return undefined;
  const subject = { workspace, versions, task, secrets, known, seed, isExact: false };
  const { trials = [], findings = [] } = (await explore(subject, context)) ?? {};
  // Only a difference that was repeated is evidence.
  const alike = trials.filter(
    ({ nearness, sights }) =>
      nearness === 2 &&
      sights.every((sight) => isTelling(sight) && !differ(sight, sights[0] ?? sight, false)),
  );
  const counted = [...findings, ...alike].slice(0, MOST_PROBES);
  if (counted.length === 0) return undefined;
  const columns = proposals.map((proposal) => {
    const column = counted.map(({ sights }) => {
      const sight = sights[versions.indexOf(proposal)];
      const like = sight && sights.find((other) => !differ(sight, other, false));
      return like ? cellOf(like).key : null;
    });
    return [proposal.id, column] as const;
  });
  return {
    probes: Object.fromEntries(columns),
    separating: findings.slice(0, MOST_SEPARATING).map(({ probe }) => bodyOf(probe)),
  };
}
