import { clsx } from "clsx";
import { Fragment, type ReactNode } from "react";
import { ORIGINAL, rankOf, rulingOf, wantedCell } from "../../src/core/case/results.ts";
import type { CaseState } from "../../src/core/case/state.ts";
import { clipped } from "../../src/core/present/text.ts";
import type { Test, TestBody } from "../../src/core/record/test.ts";
import { showInput } from "../../src/core/source/show-test.ts";
import { ShortList } from "../ui/short-list.tsx";
import { useCourt } from "../viewer/court.ts";

const CHIP =
  "inline-block rounded-md border px-1.5 text-xs leading-4.5 font-semibold whitespace-nowrap";

export function proposalName(id: string): string {
  return id === ORIGINAL ? "Original" : id;
}

export function ProposalChip({ id }: { id: string }): ReactNode {
  const { inspect } = useCourt();
  return (
    <button
      type="button"
      title={`Open ${proposalName(id)}`}
      onClick={() => inspect({ proposalId: id })}
      className={clsx(CHIP, "border-edge bg-card text-ink hover:border-ink")}
    >
      {proposalName(id)}
    </button>
  );
}

export function ProposalChips({ ids }: { ids: string[] }): ReactNode {
  return ids.map((id, index) => (
    <Fragment key={id}>
      {index > 0 && (index === ids.length - 1 ? " and " : ", ")}
      <ProposalChip id={id} />
    </Fragment>
  ));
}

/** Opens the test, or with a proposal what that proposal did on it. */
export function TestChip({ id, proposalId }: { id: string; proposalId?: string }): ReactNode {
  const { inspect } = useCourt();
  return (
    <button
      type="button"
      title={proposalId ? `Open ${proposalName(proposalId)} on ${id}` : `Open ${id}`}
      onClick={() => inspect({ testId: id, proposalId })}
      className={clsx(
        CHIP,
        "border-transparent bg-ink/7 text-muted hover:border-ink hover:text-ink",
      )}
    >
      {id}
    </button>
  );
}

export function oneLine(text: string): string {
  return clipped(text.trim().replaceAll(/\s*\n\s*/g, " ↵ "), 140);
}

export function Value({ children }: { children: string }): ReactNode {
  return <code className="text-[0.92em] wrap-anywhere text-ink">{oneLine(children)}</code>;
}

export function TestInput({ test }: { test: Test }): ReactNode {
  return <code className="literal">{oneLine(showInput(test.body)) || "no input"}</code>;
}

/** Undefined for a bare input, and for a test that says so itself. */
export function expectationOf(body: TestBody): string | undefined {
  if (body.form !== "call" && body.form !== "program") return undefined;
  const parts = [
    body.form === "call" && body.expected,
    body.form === "call" && body.raises && `raises ${body.raises}`,
    body.prints !== undefined && `prints ${JSON.stringify(body.prints)}`,
  ];
  return parts.filter(Boolean).join(" and ") || undefined;
}

/** What a ruling says that the test should give, in place of what the test itself expects. */
export function ruledExpectation(state: CaseState, test: Test): string | undefined {
  const { value, ...effects } = wantedCell(state, test)?.behaviour ?? {};
  return (Object.keys(effects).length === 0 && value) || rulingOf(state, test)?.wanted?.shown;
}

export function testLine(body: TestBody, expectation = expectationOf(body)): string {
  return [oneLine(showInput(body)), expectation].filter(Boolean).join(" → ");
}

export function TestList({ tests }: { tests: Test[] }): ReactNode {
  const { state } = useCourt();
  return (
    <ShortList items={tests} first={4} className="space-y-1 rounded-lg border bg-card px-2.5 py-2">
      {(test) => (
        <div className="flex items-baseline gap-2 text-[0.8125rem] leading-5">
          <TestChip id={test.id} />
          <span className={clsx("min-w-0", rankOf(state, test) === "struck" && "line-through")}>
            <Value>{testLine(test.body)}</Value>
          </span>
        </div>
      )}
    </ShortList>
  );
}
