import { useState } from "react";
import { readSaved, save } from "../shell/saved.ts";

export type Draft = [text: string, setText: (text: string) => void];

/** Unsent text, which outlasts a reload or a look at another page. */
export function useDraft(name: string): Draft {
  const key = `draft.${name}`;
  const [text, setText] = useState(() => readSaved("sessionStorage", key) ?? "");
  function write(next: string): void {
    setText(next);
    save("sessionStorage", key, next);
  }
  return [text, write];
}
