import { useMemo, useSyncExternalStore } from "react";
import { CHOICE, readDraft, watchDrafts, writeDraft } from "./drafts.ts";

type Kept<Value> = [value: Value, set: (value: Value) => void];

/** A field's text, until it is sent or put back to `initial`. */
export function useDraft(name: string, { initial = "", isSecret = false } = {}): Kept<string> {
  const text = useSyncExternalStore(watchDrafts, () => readDraft(name));
  return [
    text ?? initial,
    (next) => writeDraft(name, next === initial ? undefined : next, isSecret),
  ];
}

/** The same for anything that JSON can hold. Undefined is no draft. */
export function useJsonDraft<Value>(
  name: string,
  holdsSecret?: (value: Value) => boolean,
): Kept<Value | undefined> {
  const [json] = useDraft(name);
  const value = useMemo(() => (json ? (JSON.parse(json) as Value) : undefined), [json]);
  function set(next: Value | undefined): void {
    if (next === undefined) writeDraft(name, undefined);
    else writeDraft(name, JSON.stringify(next), holdsSecret?.(next));
  }
  return [value, set];
}

/** What is picked beside a draft, and decides what its text means. */
export function useChoice<Value extends string>(name: string): Kept<Value | undefined> {
  return useJsonDraft<Value>(name + CHOICE);
}

/** Takes out what was sent, and leaves whatever was typed while it was on its way. */
export function markSent(name: string, sent: string): void {
  const text = readDraft(name);
  if (text?.startsWith(sent)) writeDraft(name, text.slice(sent.length).trimStart() || undefined);
}
