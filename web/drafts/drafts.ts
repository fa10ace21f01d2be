// What one person has typed in this tab and not yet sent. Memory has all of it. The tab's own storage
// has a copy for a reload, and a tab that closes leaves one in the browser's, for the next that opens.
import { readSaved, save, savedKeys, unsave } from "../shell/saved.ts";

const DRAFT = "draft.";
const LEFT = "left-behind.";
/** In the tab's storage: whose its drafts are, and where it last left them behind. */
const WRITER = "drafts-of";
const LEFT_AS = "drafts-left-as";
/** Ends the name of a draft that is picked from a list, and so is no loss by itself. */
export const CHOICE = ".choice";

const texts = new Map<string, string>();
const secrets = new Set<string>();
const listeners = new Set<() => void>();
let writer: string | undefined;
let leftAs: string | undefined;

export function readDraft(name: string): string | undefined {
  return texts.get(name);
}

/** A secret is never stored, so the browser asks before it leaves a page that holds one. */
export function writeDraft(name: string, text: string | undefined, isSecret = false): void {
  if (text === undefined) texts.delete(name);
  else texts.set(name, text);
  if (text !== undefined && isSecret) secrets.add(name);
  else secrets.delete(name);

  if (text === undefined || isSecret) unsave("sessionStorage", DRAFT + name);
  else save("sessionStorage", DRAFT + name, text);
  // The user may have stayed when the browser asked, and the copy left behind is now out of date.
  takeBack();
  for (const listener of listeners) listener();
}

export function watchDrafts(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function hasUnsentText(): boolean {
  return [...texts.keys()].some((name) => !name.endsWith(CHOICE));
}

export function hasLeftBehindText(): boolean {
  return savedKeys("localStorage", LEFT).length > 0;
}

/** Once for a page, when it learns who is signed in. Nobody else's drafts survive it. */
export function openDrafts(owner: string, isOnlyUser: boolean): void {
  if (!isOnlyUser && readSaved("sessionStorage", WRITER) !== owner) forgetTabsDrafts();
  writer = owner;
  save("sessionStorage", WRITER, owner);
  for (const key of savedKeys("sessionStorage", DRAFT)) {
    texts.set(key.slice(DRAFT.length), readSaved("sessionStorage", key) ?? "");
  }

  const own = savedKeys("localStorage", `${LEFT}${owner}/`);
  for (const key of savedKeys("localStorage", LEFT)) {
    if (!own.includes(key)) unsave("localStorage", key);
  }
  const beforeReload = own.find((key) => key === readSaved("sessionStorage", LEFT_AS));
  const adopted = beforeReload ?? (hasUnsentText() ? undefined : own[0]);
  if (adopted) adopt(adopted);

  addEventListener("pagehide", leaveBehind);
  addEventListener("pageshow", takeBack);
  addEventListener("beforeunload", (event) => {
    if (!leaveBehind() || secrets.size > 0) event.preventDefault();
  });
}

/** This tab's and those of closed tabs. The page must be left after it, as it still draws them. */
export function forgetDrafts(): void {
  forgetTabsDrafts();
  for (const key of savedKeys("localStorage", `${LEFT}${writer}/`)) unsave("localStorage", key);
}

function forgetTabsDrafts(): void {
  texts.clear();
  secrets.clear();
  for (const key of savedKeys("sessionStorage", "")) unsave("sessionStorage", key);
}

/** False if there is text that the browser would not keep. */
function leaveBehind(): boolean {
  if (!hasUnsentText()) return true;
  leftAs ??= `${LEFT}${writer}/${Math.random().toString(36).slice(2)}`;
  save("sessionStorage", LEFT_AS, leftAs);
  const kept = [...texts].filter(([name]) => !secrets.has(name));
  return save("localStorage", leftAs, JSON.stringify(kept));
}

function takeBack(): void {
  if (leftAs) unsave("localStorage", leftAs);
}

function adopt(key: string): void {
  const left = JSON.parse(readSaved("localStorage", key) ?? "[]") as [string, string][];
  unsave("localStorage", key);
  for (const [name, text] of left) writeDraft(name, text);
}
