import type { ReactNode } from "react";

interface TableProps {
  label: string;
  columns: string[];
  /** The first cell of each row names it. */
  rows: ReactNode[][];
}

/** Draws nothing without rows. */
export function Table({ label, columns, rows }: TableProps): ReactNode {
  if (rows.length === 0) return null;
  return (
    <div
      // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- a keyboard must be able to scroll it
      tabIndex={0}
      className="relative overflow-x-auto rounded-xl border bg-card"
    >
      <table aria-label={label} className="w-full text-left text-[0.8125rem] text-ink tabular-nums">
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column} scope="col" className="eyebrow px-3 py-2 align-bottom">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, ...cells], row) => (
            <tr key={row} className="border-t align-baseline *:px-3 *:py-2">
              <th scope="row" className="font-normal whitespace-nowrap">
                {name}
              </th>
              {cells.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
