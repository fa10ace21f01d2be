import { Check, Minus, Terminal, X } from "lucide-react";
import type { ReactNode } from "react";
import { ORIGINAL } from "../../src/core/case/results.ts";
import { showCell } from "../../src/core/present/results.ts";
import { counted } from "../../src/core/present/text.ts";
import { expectationOf, ProposalChip, TestChip, TestInput, Value } from "../evidence/chips.tsx";
import { ShortList } from "../ui/short-list.tsx";
import { Clerk } from "./clerk.tsx";
import type { EntryOf, CheckSummary, Shown } from "./entries.ts";

function summary({ passed, faults, failures, bare, fresh }: CheckSummary): string {
  const judged = passed + failures.length;
  const parts = [
    failures.length > 0 && `fails ${failures.length} of ${counted(judged, "test")}`,
    failures.length === 0 && passed > 0 && `passes ${counted(passed, "test")}`,
    judged === 0 && bare.length > 0 && `is run on ${counted(bare.length, "input")}`,
    faults > 0 && `could not be run on ${counted(faults, "test")}`,
  ];
  const said = parts.filter(Boolean).join(" and ") || "has no test to run";
  return fresh ? `${said}, in a fresh rerun.` : `${said}.`;
}

export function Runs({ entry: { seq, runs } }: { entry: EntryOf<"runs"> }): ReactNode {
  return (
    <Clerk seq={seq} icon={Terminal}>
      <ShortList items={runs} first={12} className="space-y-1">
        {(run) => <RunLine run={run} />}
      </ShortList>
    </Clerk>
  );
}

function RunLine({ run }: { run: CheckSummary }): ReactNode {
  const { proposalId, failures, passed, bare } = run;
  const failed = failures.length > 0;
  return (
    <div className="flex gap-1.5">
      {failed && <X className="mt-1 text-fail" />}
      {!failed && (passed > 0 ? <Check className="mt-1 text-pass" /> : <Minus className="mt-1" />)}
      <div className="min-w-0">
        <ProposalChip id={proposalId} /> {proposalId === ORIGINAL && "code "}
        {summary(run)}
        <ShortList items={failed || passed > 0 ? failures : bare} first={1}>
          {(shown) => <Conduct proposalId={proposalId} {...shown} />}
        </ShortList>
      </div>
    </div>
  );
}

function Conduct({ proposalId, test, cell }: Shown & { proposalId: string }): ReactNode {
  const expected = cell.status !== "pass" && expectationOf(test.body);
  return (
    <>
      <TestChip id={test.id} proposalId={proposalId} /> <TestInput test={test} />{" "}
      <Value>{showCell(cell)}</Value>
      {cell.rate && ` in ${cell.rate.failed || cell.rate.runs} of ${cell.rate.runs} runs`}
      {expected && (
        <>
          , expected <Value>{expected}</Value>
        </>
      )}
      {Boolean(cell.canned?.length) && ", with canned replies"}
    </>
  );
}
