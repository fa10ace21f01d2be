import type { Operand, Preparation } from "./test-step.ts";

/** A name for whatever the code under test keeps between calls. Every test depends on it. */
export const GLOBAL_STATE = "<state>";

export function isVariable(name: string, earlier: Preparation[]): boolean {
  return earlier.some((step) => !step.fixed && step.names.includes(name));
}

/** Whether the name holds something that a call could change, as a number or a string does not. */
export function isChangeable(name: string, earlier: Preparation[]): boolean {
  const step = earlier.findLast(({ names }) => names.includes(name));
  return (
    step !== undefined &&
    !step.fixed &&
    !/^(-?[\d.]+|"[^"]*"|'[^']*')$/.test(step.value?.source ?? "")
  );
}

/** Reads `result = f(2)` and `assert result == 4` as `f(2) == 4`, where that means the same. */
export function inlined(
  sides: Operand[],
  earlier: Preparation[],
): { operands: Operand[]; rest: Preparation[] } {
  let rest = earlier;
  const operands = sides.map((side) => {
    const index = rest.findLastIndex((step) => step.names.includes(side.source));
    const value = rest[index]?.value;
    if (!value || sides.some((other) => other !== side && other.uses.includes(side.source)))
      return side;
    const involved = [side.source, ...value.uses.filter((name) => isVariable(name, rest))];
    const touches = (step: Preparation): boolean =>
      [...step.names, ...step.uses].some(
        (name) => name === GLOBAL_STATE || involved.includes(name),
      );
    if (rest.slice(index + 1).some(touches)) return side;
    rest = rest.toSpliced(index, 1);
    return value;
  });
  return { operands, rest };
}

/** The earlier statements that make, or may change, what the test uses. */
export function setupFor(uses: string[], earlier: Preparation[]): string[] {
  const needed = new Set([GLOBAL_STATE, ...uses]);
  const settled = new Set<string>();
  const kept = new Set<Preparation>();
  for (const step of earlier.toReversed()) {
    const makes = step.names.some((name) => needed.has(name) && !settled.has(name));
    const changes =
      !step.fixed &&
      step.uses.some((name) => needed.has(name) && !settled.has(name) && isVariable(name, earlier));
    if (!makes && !changes) continue;
    kept.add(step);
    // What came before a fresh value no longer matters, unless it declares the variable.
    if (step.value) for (const name of step.names) settled.add(name);
    settled.delete(GLOBAL_STATE);
    for (const name of step.uses) {
      needed.add(name);
      settled.delete(name);
    }
  }
  const isNeeded = (step: Preparation): boolean =>
    step.fixed && step.names.some((name) => needed.has(name));
  for (let size = -1; size !== needed.size; ) {
    size = needed.size;
    for (const step of earlier.filter(isNeeded)) for (const name of step.uses) needed.add(name);
  }
  return earlier.filter((step) => kept.has(step) || isNeeded(step)).map((step) => step.source);
}
