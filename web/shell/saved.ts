/** Browsers throw on storage that is blocked or full. Nothing kept here is worth failing for. */
export function readSaved(area: "localStorage" | "sessionStorage", key: string): string | null {
  try {
    return window[area].getItem(`code-jury.${key}`);
  } catch {
    return null;
  }
}

export function save(area: "localStorage" | "sessionStorage", key: string, value: string): void {
  try {
    window[area].setItem(`code-jury.${key}`, value);
  } catch {
    // It then lasts only as long as the page.
  }
}

/** Drafts are all that a tab keeps of its own. */
export function forgetDrafts(): void {
  try {
    sessionStorage.clear();
  } catch {
    // Then none were kept.
  }
}
