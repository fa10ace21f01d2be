import { canonical, numberIn, type Value } from "../../languages/value.ts";
import type { Conduct } from "../search/conduct.ts";
import type { Idioms } from "../../languages/idioms.ts";

/** Adding the same numbers in another order moves a float by less than this share. */
const ROUNDING = 1e-12;

/**
 * Rival answers may differ in ways that a change must not, since a caller of the original can see
 * them: the order of keys, 2 for 2.0, a float's later digits, an error's words and white space.
 * Both conducts are alike but for those.
 */
export function isExactlyAlike(before: Conduct, after: Conduct, idioms?: Idioms): boolean {
  const [one, other] = [before.cell.behaviour, after.cell.behaviour];
  if (one.exception?.deliberate) return one.exception.message === other.exception?.message;
  if (one.output !== other.output) return false;
  return !before.value || !after.value || hasSameForm(before.value, after.value, idioms);
}

function hasSameForm(first: Value, second: Value, idioms?: Idioms): boolean {
  const allAlike = (some: Value[], others: Value[]): boolean =>
    some.every((part, index) => !others[index] || hasSameForm(part, others[index], idioms));

  if (first.kind === "large" && second.kind === "large") {
    return hasSameForm(first.opening, second.opening, idioms);
  }
  if (first.kind === "sequence" && second.kind === "sequence") {
    return first.type === "set" || allAlike(first.items, second.items);
  }
  if (first.kind === "mapping" && second.kind === "mapping") {
    const byKey = new Map(second.entries.map(([key, item]) => [canonical(key), item]));
    const keys = first.entries.map(([key]) => canonical(key));
    if (idioms?.isOrdered(first) && keys.join() !== [...byKey.keys()].join()) return false;
    return first.entries.every(([key, item]) =>
      hasSameForm(item, byKey.get(canonical(key)) ?? item, idioms),
    );
  }
  const [one, other] = [numberIn(first), numberIn(second)];
  if (one === null || other === null || !Number.isFinite(one - other)) return true;
  if (idioms?.tellsFloats && first.kind !== second.kind) return false;
  return Math.abs(one - other) <= ROUNDING * Math.max(1, Math.abs(one), Math.abs(other));
}
