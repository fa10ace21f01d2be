import type { ReactNode } from "react";

/** Named values. A row without a value is left out. */
export function Facts({ rows }: { rows: [name: string, value: string | undefined][] }): ReactNode {
  return (
    <dl className="divide-y rounded-lg border bg-card text-[0.8125rem]">
      {rows
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name} className="flex gap-3 px-3 py-2">
            <dt className="w-20 shrink-0 text-muted sm:w-24">{name}</dt>
            <dd className="min-w-0 font-mono text-xs leading-5 whitespace-pre-wrap wrap-anywhere">
              {value}
            </dd>
          </div>
        ))}
    </dl>
  );
}
