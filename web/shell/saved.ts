type Area = "localStorage" | "sessionStorage";

const PREFIX = "code-jury.";

/** Browsers throw on storage that is blocked or full. */
function tried<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export function readSaved(area: Area, key: string): string | undefined {
  return tried(() => window[area].getItem(PREFIX + key)) ?? undefined;
}

/** False where the browser would not keep it. */
export function save(area: Area, key: string, value: string): boolean {
  tried(() => window[area].setItem(PREFIX + key, value));
  return readSaved(area, key) === value;
}

export function unsave(area: Area, key: string): void {
  tried(() => window[area].removeItem(PREFIX + key));
}

export function savedKeys(area: Area, start: string): string[] {
  return (tried(() => Object.keys(window[area])) ?? [])
    .filter((key) => key.startsWith(PREFIX + start))
    .map((key) => key.slice(PREFIX.length));
}
