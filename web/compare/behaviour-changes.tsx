import type { ReactNode } from "react";
import { UNHANDLED } from "../../src/core/present/passages.ts";
import { showCell } from "../../src/core/present/results.ts";
import type { BehaviourChange } from "../../src/core/record/comparison.ts";
import { showInput } from "../../src/core/source/show-test.ts";
import { codeLine, Value } from "../evidence/chips.tsx";
import { ShortList } from "../ui/short-list.tsx";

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
      {({ path, body, before, after, handled }) => (
        <div className="overflow-hidden rounded-lg border bg-card text-[0.8125rem] leading-5">
          <p className="flex flex-wrap justify-between gap-x-3 border-b bg-well px-3 py-2">
            <code className="min-w-0 font-semibold wrap-anywhere text-ink">
              {codeLine(showInput(body)) || "no input"}
            </code>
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
