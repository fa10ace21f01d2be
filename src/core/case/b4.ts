/** The priors: how strongly we expect that right code is common, and that wrong tests fail it. */
const RIGHT_IS_COMMON = 1_000;
const WRONG_PASSES_RARELY = 10_000;

export interface PassGroup {
  /** The number of independent proposals that pass exactly these tests. */
  size: number;
  passes: boolean[];
}

/**
 * B4 (Chen et al. 2024): the log-likelihood that this group is the right code and the tests that
 * it passes are the right tests, given how all the other groups fare on them.
 */
export function b4Score(group: PassGroup, groups: PassGroup[]): number {
  const others = groups.filter((other) => other !== group);
  const rivals = others.reduce((sum, other) => sum + other.size, 0);
  const passed = group.passes.filter(Boolean).length;
  const failed = group.passes.length - passed;

  const rivalPasses = (where: boolean): number =>
    others.reduce((sum, { size, passes }) => {
      const cells = passes.filter((pass, test) => pass && group.passes[test] === where);
      return sum + size * cells.length;
    }, 0);
  const onPassed = rivalPasses(true);
  const onFailed = rivalPasses(false);

  return (
    logBeta(group.size + RIGHT_IS_COMMON, rivals + 1) +
    logBeta(passed + RIGHT_IS_COMMON, failed + 1) +
    logBeta(onPassed + 1, rivals * passed - onPassed + 1) +
    logBeta(onFailed + 1, rivals * failed - onFailed + WRONG_PASSES_RARELY)
  );
}

/** For whole numbers, where B(a, b) = (a − 1)! / (b · (b + 1) ··· (a + b − 1)). */
function logBeta(first: number, second: number): number {
  const small = Math.min(first, second);
  const large = Math.max(first, second);
  let sum = -Math.log(large);
  for (let step = 1; step < small; step++) sum += Math.log(step / (large + step));
  return sum;
}
