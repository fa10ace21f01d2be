import { clsx } from "clsx";
import type { ReactNode } from "react";
import type { ProjectResult, SuiteRun } from "../../src/core/record/evidence.ts";
import { Fold } from "../ui/fold.tsx";
import { ShortList } from "../ui/short-list.tsx";
import { Value } from "./chips.tsx";

const STATUSES: Record<ProjectResult["status"], { word: string; colour: string }> = {
  pass: { word: "passed", colour: "text-pass" },
  fail: { word: "failed", colour: "text-fail" },
  flaky: { word: "flaky", colour: "text-brass" },
  missing: { word: "missing", colour: "text-fail" },
  skipped: { word: "skipped", colour: "text-muted" },
};

const PRINTED = "text-xs whitespace-pre-wrap wrap-anywhere";

export function SuiteReport({ suite }: { suite: SuiteRun }): ReactNode {
  const byStatus = Map.groupBy(suite.results, ({ status }) => status);
  const notable = (["fail", "missing", "flaky"] as const).flatMap(
    (status) => byStatus.get(status) ?? [],
  );
  return (
    <div className="space-y-1 rounded-lg border bg-card px-3 py-2 text-[0.8125rem] leading-5 text-muted">
      <p className="flex flex-wrap items-baseline gap-x-3">
        <code className="literal">{suite.command}</code>
        {[...byStatus].map(([status, results]) => (
          <span key={status} className={clsx("font-medium", STATUSES[status].colour)}>
            {results.length} {STATUSES[status].word}
          </span>
        ))}
      </p>
      {suite.basis === "exit-status" && (
        <p>The command gave only its exit status, which is weaker evidence.</p>
      )}
      <ShortList items={notable} first={5} className="space-y-1">
        {(result) => <NotableResult {...result} />}
      </ShortList>
      {suite.output && (
        <Fold label="Output">
          <pre className={PRINTED}>{suite.output}</pre>
        </Fold>
      )}
    </div>
  );
}

function NotableResult({ name, status, message }: ProjectResult): ReactNode {
  const { word, colour } = STATUSES[status];
  const label = (
    <span>
      <span className={clsx("font-medium capitalize", colour)}>{word}:</span> <Value>{name}</Value>
    </span>
  );
  if (!message) return label;
  return (
    <Fold label={label}>
      <pre className={PRINTED}>{message}</pre>
    </Fold>
  );
}
