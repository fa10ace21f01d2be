import { type ReactNode, useMemo } from "react";
import { languageOf } from "../../src/core/source/language.ts";
import { FileName } from "./code-block.tsx";
import { CodeLine } from "./code-line.tsx";
import { type Line, pairedLines } from "./lines.ts";
import { useTokens } from "./use-tokens.ts";

export interface Side {
  code: string;
  uncovered: number[];
}

export function SideBySide({
  path,
  left,
  right,
}: {
  path: string;
  left: Side;
  right: Side;
}): ReactNode {
  const rows = useMemo(() => pairedLines(left.code, right.code), [left.code, right.code]);
  const leftTokens = useTokens(left.code, languageOf(path));
  const rightTokens = useTokens(right.code, languageOf(path));

  function half(line: Line | undefined, side: Side, tokens: typeof leftTokens): ReactNode {
    if (!line) return <div className="bg-well" />;
    const number = line.number ?? 0;
    return (
      <CodeLine
        line={{ ...line, uncovered: side.uncovered.includes(number) }}
        tokens={tokens?.[number - 1]}
      />
    );
  }

  return (
    <div className="overflow-hidden rounded-lg border bg-card">
      <div className="flex h-9 items-center border-b px-3 text-xs">
        <FileName path={path} />
      </div>
      {/* It can scroll sideways, so the keyboard must be able to reach it. */}
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex */}
      <section tabIndex={0} aria-label={path} className="overflow-x-auto -outline-offset-2">
        {rows.map(([first, second], index) => (
          <div key={index} className="grid min-w-160 grid-cols-2 divide-x">
            {half(first, left, leftTokens)}
            {half(second, right, rightTokens)}
          </div>
        ))}
      </section>
    </div>
  );
}
