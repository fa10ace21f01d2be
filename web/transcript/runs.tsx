import { Check, Minus, Terminal, X } from "lucide-react";
import type { ReactNode } from "react";
import { ORIGINAL } from "../../src/core/case/results.ts";
import { counted, showCell } from "../../src/core/case/wording.ts";
import { ProposalChip, TestChip, TestInput, Value } from "../evidence/chips.tsx";
import { ShortList } from "../ui/short-list.tsx";
import { Clerk } from "./clerk.tsx";
import type { EntryOf, Run } from "./entries.ts";

function summary({ tried, passed, faults, failures, fresh }: Run): string {
  const judged = passed + failures.length;
  const bare = tried - judged - faults;
  const parts = [
    failures.length > 0 && `fails ${failures.length} of ${counted(judged, "test")}`,
    failures.length === 0 && passed > 0 && `passes ${counted(passed, "test")}`,
    judged === 0 && bare > 0 && `is run on ${counted(bare, "input")} with no expected result`,
    faults > 0 && `could not be run on ${counted(faults, "test")}`,
  ];
  return `${parts.filter(Boolean).join(" and ") || "has no test to run"}${fresh ? ", in a fresh rerun" : ""}.`;
}

function RunIcon({ run }: { run: Run }): ReactNode {
  if (run.failures.length > 0) return <X className="mt-1 text-fail" />;
  return run.passed > 0 ? <Check className="mt-1 text-pass" /> : <Minus className="mt-1" />;
}

export function Runs({ entry: { seq, runs } }: { entry: EntryOf<"runs"> }): ReactNode {
  return (
    <Clerk seq={seq} icon={Terminal}>
      <ShortList items={runs} first={12} className="space-y-1">
        {(run) => (
          <div className="flex gap-1.5">
            <RunIcon run={run} />
            <div className="min-w-0">
              <ProposalChip id={run.proposalId} /> {run.proposalId === ORIGINAL && "code "}
              {summary(run)}
              <ShortList items={run.failures} first={1}>
                {(failure) => <Failure proposalId={run.proposalId} {...failure} />}
              </ShortList>
            </div>
          </div>
        )}
      </ShortList>
    </Clerk>
  );
}

function Failure({
  proposalId,
  test,
  cell,
}: Run["failures"][number] & { proposalId: string }): ReactNode {
  const expected = test.body.form === "call" ? test.body.expected : undefined;
  return (
    <>
      <TestChip id={test.id} proposalId={proposalId} /> <TestInput test={test} />{" "}
      <Value>{showCell(cell)}</Value>
      {expected !== undefined && cell.status !== "pass" && (
        <>
          , expected <Value>{expected}</Value>
        </>
      )}
    </>
  );
}
