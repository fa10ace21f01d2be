import { ChevronDown, ChevronUp } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import type { ThemedToken } from "shiki/core";
import { CopyButton } from "../ui/copy.tsx";
import { CodeLine } from "./code-line.tsx";
import { changedLines, type Line } from "./lines.ts";
import { useTokens } from "./use-tokens.ts";

interface CodeBlockProps {
  code: string;
  /** A language's name, or a file's path. */
  language: string | null;
  /** Shows `code` as a diff against this. */
  before?: string;
  /** What the copy button gives, where that is not `code`. Null leaves the button out. */
  copied?: string | null;
  title?: ReactNode;
  actions?: ReactNode;
  /** How many lines show while it is folded. */
  fold?: number;
  /** It is being written, so the fold shows its end. */
  growing?: boolean;
  uncovered?: number[];
}

/** A fold that hides fewer lines than this would take more room than it saves. */
const LEAST_HIDDEN = 3;

export function CodeBlock(props: CodeBlockProps): ReactNode {
  const { code, copied = code, before, title, fold = 6, growing } = props;
  const [open, setOpen] = useState(false);
  const lines = useMemo(() => changedLines(before, code), [before, code]);
  const folds = lines.length >= fold + LEAST_HIDDEN;
  const start = growing ? lines.length - fold : 0;
  const shown = folds && !open ? lines.slice(start, start + fold) : lines;
  const tokensOf = useColours(before, code, shown, growing ? null : props.language);
  const uncovered = new Set(props.uncovered);

  return (
    <div className="overflow-hidden rounded-lg border bg-card">
      {title && (
        <div className="flex min-h-9 items-center gap-2 border-b pr-0.5 pl-3 text-xs">
          <div className="flex min-w-0 flex-1 items-center gap-2">{title}</div>
          <div className="flex">
            {props.actions}
            {copied !== null && (
              <CopyButton text={copied} label="Copy the code" className="-outline-offset-2" />
            )}
          </div>
        </div>
      )}
      <div className="py-1.5">
        {shown.map((line, index) => (
          <CodeLine
            key={index}
            line={{
              ...line,
              uncovered: line.change !== "removed" && uncovered.has(line.number ?? 0),
            }}
            tokens={tokensOf(line)}
          />
        ))}
      </div>
      {folds && (
        <button
          type="button"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
          className="flex h-7 w-full items-center gap-1.5 border-t px-3 text-xs text-muted -outline-offset-2 hover:bg-well"
        >
          {open ? <ChevronUp className="size-3.5" /> : <ChevronDown className="size-3.5" />}
          {open ? "Fold" : `Show all ${lines.length} lines`}
        </button>
      )}
    </div>
  );
}

/** Each side is read from its top, since a change's context may begin inside a string or a comment. */
function useColours(
  before: string | undefined,
  after: string,
  shown: Line[],
  language: string | null,
): (line: Line) => ThemedToken[] | undefined {
  const upTo = (text: string, isOld: boolean): string => {
    const last = shown.findLast(({ change, number }) => number && (change === "removed") === isOld);
    return text.split(/\r?\n/, last?.number ?? 0).join("\n");
  };
  const older = useTokens(upTo(before ?? "", true), before === undefined ? null : language);
  const newer = useTokens(upTo(after, false), language);
  return ({ change, number = 0 }) => (change === "removed" ? older : newer)?.[number - 1];
}

export function FileName({ path }: { path: string }): ReactNode {
  return (
    <span title={path} className="truncate font-mono text-muted">
      {path}
    </span>
  );
}
