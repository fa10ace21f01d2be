import { Check, Minus, Terminal, X } from "lucide-react";
import type { ReactNode } from "react";
import { resultSentence, runSentence, type TestRun } from "../../src/core/present/checks.ts";
import { Words } from "../evidence/chips.tsx";
import { ShortList } from "../ui/short-list.tsx";
import { SystemNote } from "./system-note.tsx";
import type { EntryOf } from "./entries.ts";

export function Runs({ entry: { seq, runs } }: { entry: EntryOf<"runs"> }): ReactNode {
  return (
    <SystemNote seq={seq} icon={Terminal}>
      <ShortList items={runs} first={12} className="space-y-1">
        {(run) => <RunLine run={run} />}
      </ShortList>
    </SystemNote>
  );
}

function RunLine({ run }: { run: TestRun }): ReactNode {
  const { failures, passes, bare } = run;
  const [failed, passed] = [failures.length > 0, passes.length > 0];
  return (
    <div className="flex gap-1.5">
      {failed && <X className="mt-1 text-fail" />}
      {!failed && (passed ? <Check className="mt-1 text-pass" /> : <Minus className="mt-1" />)}
      <div className="min-w-0">
        <Words of={runSentence(run)} />
        <ShortList items={failed || passed ? failures : bare} first={1}>
          {(result) => <Words of={resultSentence(run, result)} />}
        </ShortList>
      </div>
    </div>
  );
}
