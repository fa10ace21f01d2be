import { clsx } from "clsx";
import type { ReactNode } from "react";
import { sortingWord, UNHANDLED } from "../../src/core/present/passages.ts";
import { showCell } from "../../src/core/present/results.ts";
import { clipped } from "../../src/core/present/text.ts";
import type { BehaviourChange } from "../../src/core/record/comparison.ts";
import { showInput } from "../../src/core/source/show-test.ts";
import { Value } from "../evidence/chips.tsx";
import { ShortList } from "../ui/short-list.tsx";

const LONGEST = 800;

export function BehaviourChanges({
  moves,
  first,
}: {
  moves: BehaviourChange[];
  first: number;
}): ReactNode {
  const manyFiles = new Set(moves.map(({ path }) => path)).size > 1;
  return (
    <ShortList items={moves} first={first} className="space-y-2">
      {({ path, body, before, after, handled, meant }) => (
        <div className="overflow-hidden rounded-lg border bg-card text-[0.8125rem] leading-5">
          <p className="flex flex-wrap justify-between gap-x-3 border-b bg-well px-3 py-2">
            <code className="min-w-0 flex-1 font-semibold whitespace-pre-wrap wrap-anywhere text-ink">
              {clipped(showInput(body), LONGEST) || "no input"}
            </code>
            {handled && meant !== undefined && (
              <span className={clsx("text-xs font-medium", meant ? "text-muted" : "text-fail")}>
                {sortingWord(meant)}
              </span>
            )}
            {manyFiles && <span className="text-xs text-muted">{path}</span>}
          </p>
          <p className="grid grid-cols-[auto_minmax(0,1fr)] items-baseline gap-x-3 gap-y-1 px-3 py-2 text-muted">
            <span>Before</span> <Value>{showCell(before)}</Value>
            <span>After</span> <Value>{showCell(after)}</Value>
            {!handled && <span className="col-span-2 text-xs">{UNHANDLED}</span>}
          </p>
        </div>
      )}
    </ShortList>
  );
}
