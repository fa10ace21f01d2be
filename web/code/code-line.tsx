import { clsx } from "clsx";
import type { ReactNode } from "react";
import type { ThemedToken } from "shiki/core";
import type { Line } from "./lines.ts";

const SIGNS = { added: "+", removed: "−", differs: "≠", gap: "⋯" };
const MOST_HANG = 14;

export function CodeLine({ line, tokens }: { line: Line; tokens?: ThemedToken[] }): ReactNode {
  // A wrapped line hangs below its own start, or it would read as being indented less.
  const hang = Math.min(MOST_HANG, line.text.replaceAll("\t", "    ").search(/\S|$/) + 2);
  const text = tokens?.map((token) => (
    <span key={token.offset} style={{ color: token.color }}>
      {token.content}
    </span>
  ));
  return (
    <div
      data-change={line.change}
      className={clsx(
        "flex min-h-5 font-mono text-xs leading-5",
        line.change === "added" && "bg-pass/9",
        line.change === "removed" && "bg-fail/9",
        line.change === "differs" && "bg-developer/7",
        line.change === "gap" && "bg-well",
      )}
    >
      <span aria-hidden className="w-8 shrink-0 text-right text-muted select-none">
        {line.number}
      </span>
      <span className="w-5 shrink-0 text-center text-muted select-none">
        {line.change && SIGNS[line.change]}
      </span>
      <code
        style={{ paddingLeft: `${hang}ch`, textIndent: `-${hang}ch` }}
        className="min-w-0 flex-1 pr-3 whitespace-pre-wrap wrap-anywhere tab-4"
      >
        {text ?? line.text}
      </code>
      {line.uncovered && (
        <span className="tint mr-1.5 self-start rounded px-1.5 font-sans text-[0.6875rem] font-medium whitespace-nowrap text-brass select-none">
          not run
        </span>
      )}
    </div>
  );
}
