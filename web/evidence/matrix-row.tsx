import { clsx } from "clsx";
import type { ReactNode } from "react";
import { rankOf } from "../../src/core/case/results.ts";
import { provenance, ruledExpectation } from "../../src/core/present/tests.ts";
import { proposalName } from "../../src/core/present/wording.ts";
import type { Proposal } from "../../src/core/record/debate.ts";
import type { Test } from "../../src/core/record/test.ts";
import { useViewer } from "../viewer/context.ts";
import { useVoice } from "../labels/voice.ts";
import type { Mark } from "./cell-mark.ts";
import { testLine } from "./chips.tsx";

export const GROUP_EDGE = "border-l";

const ROOMY_COLUMNS = 5;

interface MatrixRowProps {
  test: Test;
  columns: Proposal[];
  marks: Mark[];
  /** The proposals that begin a group. */
  edges: Set<string | undefined>;
  tabStop: boolean;
}

export function MatrixRow({ test, columns, marks, edges, tabStop }: MatrixRowProps): ReactNode {
  const { state, inspect } = useViewer();
  const say = useVoice();
  const struck = rankOf(state, test) === "struck";
  const line = testLine(test.body, ruledExpectation(state, test));
  // With many columns a row has room for the function's name or for its arguments.
  const shown = columns.length > ROOMY_COLUMNS ? line.replace(`${state.entry.name}(`, "…(") : line;

  return (
    <tr>
      {/* oxlint-disable-next-line jsx-a11y/control-has-associated-label -- its text is deeper than the rule looks */}
      <th
        scope="row"
        className="sticky left-0 z-1 max-w-0 min-w-36 border-t bg-card p-0 text-left font-normal"
      >
        <button
          type="button"
          tabIndex={tabStop ? 0 : -1}
          title={line}
          onClick={() => inspect({ testId: test.id })}
          className="block w-full px-3 py-1.5 text-left -outline-offset-2 hover:bg-ink/4"
        >
          <code className={clsx("block truncate", struck && "text-muted line-through")}>
            {shown}
          </code>
          <span className="block truncate text-[0.6875rem] text-muted">
            {test.id} · {say(provenance(state, test))}
          </span>
        </button>
      </th>
      {marks.map(({ word, letter, icon: Icon, colour }, index) => {
        const id = columns[index]?.id ?? "";
        const label = `${proposalName(id)} on ${test.id}: ${letter ? `result ${letter}` : word}`;
        return (
          <td key={id} className={clsx("border-t px-1.5", edges.has(id) && GROUP_EDGE)}>
            <button
              type="button"
              tabIndex={-1}
              aria-label={label}
              title={label}
              onClick={() => inspect({ proposalId: id, testId: test.id })}
              className={clsx(
                "tint mx-auto grid size-7 place-items-center rounded-md font-mono font-semibold hover:ring-1",
                colour,
              )}
            >
              {letter ?? <Icon />}
            </button>
          </td>
        );
      })}
    </tr>
  );
}
