import type { ReactNode } from "react";
import { showCell } from "../../src/core/present/results.ts";
import type { Diagnosis, ResultOf } from "../../src/core/record/check.ts";
import { PlainText } from "../code/prose.tsx";
import { ShortList } from "../ui/short-list.tsx";
import { testLine, Value } from "./chips.tsx";

const MISSES = { set_up: "Broken set-up:", other: "Fails in another way:" };

export function Attempts({ attempts }: Pick<ResultOf<"reproduce">, "attempts">): ReactNode {
  return (
    <ShortList items={attempts} first={4} className="space-y-1 text-[0.8125rem] leading-6">
      {({ body, cell, reproduces, miss }) => (
        <>
          <span className={reproduces ? "font-medium text-fail" : "text-muted"}>
            {reproduces ? "Shows the bug:" : miss ? MISSES[miss.kind] : "Does not show the bug:"}
          </span>{" "}
          <code className="literal">{testLine(body)}</code> <Value>{showCell(cell)}</Value>
          {miss && (
            <span className="text-muted">
              {" "}
              <PlainText text={miss.reason} />
            </span>
          )}
        </>
      )}
    </ShortList>
  );
}

export function DiagnosisFacts({ diagnosis }: { diagnosis: Diagnosis }): ReactNode {
  const { error, frame, pattern, causes } = diagnosis;
  return (
    <div className="space-y-1 rounded-lg border bg-card px-3 py-2 text-[0.8125rem] leading-5 text-muted">
      <p>
        <span className="font-semibold text-ink">Diagnosis:</span>{" "}
        {pattern.replaceAll(/[-_]/g, " ")}
      </p>
      <p>
        <Value>{[error.type, error.message].filter(Boolean).join(": ")}</Value>
        {frame && ` in ${frame.path}, line ${frame.line}`}
        {frame?.name && ` (${frame.name})`}
      </p>
      <ShortList items={causes} first={4} className="list-disc pl-4">
        {(cause) => <PlainText text={cause} />}
      </ShortList>
    </div>
  );
}
