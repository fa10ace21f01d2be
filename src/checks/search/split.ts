import { sameValue } from "../../languages/value.ts";
import type { Conduct } from "./conduct.ts";

/** How an input divides the proposals. */
export interface Split {
  /** For each proposal, the first proposal that behaves as it does, or null if that is unknown. */
  sides: (number | null)[];
  kind: (typeof KINDS)[number];
}

/** The most telling first. `effects` is the same value with other output, files or arguments. */
export const KINDS = ["values", "exception", "timeout", "effects"] as const;

export function probeOf({ cell }: Conduct): string | null {
  return cell.status === "timeout" ? "!timeout" : cell.key;
}

export function failed({ cell }: Conduct): boolean {
  return cell.status === "timeout" || cell.behaviour.exception !== undefined;
}

/** Floats within the tolerance may still round to different keys. */
function sameResult(first: Conduct, second: Conduct): boolean {
  if (!first.value || !second.value) return first.cell.key === second.cell.key;
  const areProcedures = first.value.kind === "nothing" && second.value.kind === "nothing";
  return areProcedures ? first.cell.key === second.cell.key : sameValue(first.value, second.value);
}

export function alike(first: Conduct, second: Conduct): boolean {
  if (failed(first) || failed(second)) return failed(first) && failed(second);
  if (first.cell.key === second.cell.key) return true;
  const effects = ({ cell }: Conduct): string => JSON.stringify({ ...cell.behaviour, value: "" });
  return sameResult(first, second) && effects(first) === effects(second);
}

/** Null when the input separates nobody. Two failures are no difference, whatever their types. */
export function splitOf(conducts: Conduct[]): Split | null {
  const known = conducts.filter((conduct) => probeOf(conduct) !== null);
  const sides = conducts.map((conduct) => {
    const first = known.includes(conduct) && known.find((other) => alike(conduct, other));
    return first ? conducts.indexOf(first) : null;
  });
  if (new Set(sides.filter((side) => side !== null)).size < 2) return null;

  const [first, ...others] = known.filter((conduct) => !failed(conduct));
  if (first && others.some((other) => !sameResult(first, other))) return { sides, kind: "values" };
  if (known.some(({ cell }) => cell.behaviour.exception)) return { sides, kind: "exception" };
  return { sides, kind: known.some(failed) ? "timeout" : "effects" };
}

export function sameSplit(first: Split | null, second: Split): boolean {
  return first?.kind === second.kind && first.sides.join() === second.sides.join();
}

/** The pairs of proposals that it tells apart. */
export function pairsOf({ sides }: Split): Set<string> {
  const pairs = sides.flatMap((side, first) =>
    sides.map((other, second) =>
      side !== null && other !== null && side !== other ? `${first} ${second}` : null,
    ),
  );
  return new Set(pairs.filter((pair) => pair !== null));
}
