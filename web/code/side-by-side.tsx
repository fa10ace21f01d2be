import { type ReactNode, useMemo } from "react";
import { CodeBlock, FileName } from "./code-block.tsx";
import { CodeLine } from "./code-line.tsx";
import { type Line, pairedLines } from "./lines.ts";
import { useTokens } from "./use-tokens.ts";

export interface Side {
  name: string;
  code: string;
  uncovered: number[];
}

/** Two versions of a file, level with each other, or one above the other on a phone. */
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
  const leftTokens = useTokens(left.code, path);
  const rightTokens = useTokens(right.code, path);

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

  const titles = [left, right].map(({ name }, index) => (
    <div key={index} className="flex h-9 min-w-0 items-center gap-2 text-xs sm:px-3">
      <span className="font-semibold">{name}</span>
      <FileName path={path} />
    </div>
  ));
  return (
    <div>
      <div className="overflow-hidden rounded-lg border bg-card *:grid *:grid-cols-2 *:divide-x max-sm:hidden">
        <div className="border-b">{titles}</div>
        {rows.map(([first, second], index) => (
          <div key={index}>
            {half(first, left, leftTokens)}
            {half(second, right, rightTokens)}
          </div>
        ))}
      </div>
      <div className="space-y-2 sm:hidden">
        {[left, right].map(({ code, uncovered }, index) => (
          <CodeBlock
            key={index}
            code={code}
            uncovered={uncovered}
            language={path}
            title={titles[index]}
            fold={30}
          />
        ))}
      </div>
    </div>
  );
}
