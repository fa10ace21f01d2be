import type { ReactNode } from "react";
import { Button } from "../ui/button.tsx";
import { CopyButton } from "../ui/copy.tsx";
import { useDraft } from "./use-draft.ts";

/** A draft whose place has gone, such as a case that closed or was deleted while it was typed. */
export function StrandedText({ name, about }: { name: string; about: string }): ReactNode {
  const [text, setText] = useDraft(name);
  if (!text) return null;
  return (
    <section aria-label="Unsent text" className="card w-full space-y-2 p-3 text-left">
      <div className="flex items-center gap-1.5">
        <p className="flex-1 text-[0.8125rem] text-muted">{about}</p>
        <CopyButton text={text} label="Copy the text" />
        <Button onClick={() => setText("")}>Discard</Button>
      </div>
      <textarea
        readOnly
        aria-label="Your text"
        value={text}
        className="field field-sizing-content max-h-60"
      />
    </section>
  );
}
