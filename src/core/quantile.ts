/** The smallest of the values that this share of them does not exceed, rounded. */
export function quantile(values: number[], share: number): number {
  const sorted = values.toSorted((first, second) => first - second);
  return Math.round(sorted[Math.ceil(share * sorted.length) - 1] ?? Number.NaN);
}
