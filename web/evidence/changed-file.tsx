import type { ReactNode } from "react";
import type { Effect } from "../../src/core/patch/effects.ts";
import { CodeBlock, FileName } from "../code/code-block.tsx";

/** A file's path, and what a change does to it that its lines do not show. */
export function EffectTitle({ path, notes }: Pick<Effect, "path" | "notes">): ReactNode {
  return (
    <span className="flex min-w-0 flex-wrap items-baseline gap-x-2 py-1.5">
      <FileName path={path} />
      {notes.length > 0 && (
        <span className="min-w-0 font-medium wrap-anywhere text-ink">{notes.join(", ")}</span>
      )}
    </span>
  );
}

interface ChangedFileProps {
  effect: Effect;
  /** Shows the file as it is afterwards, and not as a diff. */
  whole?: boolean;
  fold: number;
  actions?: ReactNode;
  copied?: string | null;
  uncovered?: number[];
}

/** A file with no lines to show, such as a binary one or one that only moved, is one row. */
export function ChangedFile({ effect, whole, ...rest }: ChangedFileProps): ReactNode {
  const { path, to, before, after = "" } = effect;
  const isText = to === undefined || effect.after !== undefined;
  if (!isText || after === (whole ? "" : (before ?? ""))) {
    return (
      <div className="flex min-h-9 items-center rounded-lg border bg-card px-3 text-xs">
        <EffectTitle {...effect} />
      </div>
    );
  }
  return (
    <CodeBlock
      {...rest}
      code={after}
      before={whole ? undefined : before}
      language={path}
      title={<EffectTitle {...effect} />}
    />
  );
}
