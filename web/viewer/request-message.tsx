import { clsx } from "clsx";
import { type ReactNode, useState } from "react";
import { clipped } from "../../src/core/present/text.ts";
import { splitFences } from "../../src/core/read/replies/fences.ts";
import { CodeBlock } from "../code/code-block.tsx";
import { PlainText } from "../code/prose.tsx";
import { useViewer } from "./context.ts";

const SHORT = { lines: 5, characters: 320 };

export function UserBubble({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="ml-auto w-fit max-w-[92%] min-w-0 space-y-2 rounded-2xl rounded-br-md bg-ink/6 px-4 py-2.5 leading-relaxed">
      {children}
    </div>
  );
}

export function RequestMessage(): ReactNode {
  const { message } = useViewer().state.opening;
  const [open, setOpen] = useState(false);
  const long = message.length > SHORT.characters || message.split("\n").length > SHORT.lines;
  const folded = long && !open;
  if (!message.trim()) return null;

  return (
    <UserBubble>
      <div className={clsx("space-y-2", folded && "max-h-28 overflow-hidden mask-b-from-60%")}>
        {splitFences(folded ? clipped(message, 1000) : message).map((part, index) =>
          part.kind === "prose" ? (
            <p key={index}>
              <PlainText text={part.text} />
            </p>
          ) : (
            <CodeBlock
              key={index}
              code={part.code}
              language={part.language}
              fold={folded ? Infinity : 200}
            />
          ),
        )}
      </div>
      {long && (
        <button
          type="button"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
          className="link block text-xs text-muted"
        >
          {open ? "Show less" : "Show the whole request"}
        </button>
      )}
    </UserBubble>
  );
}
