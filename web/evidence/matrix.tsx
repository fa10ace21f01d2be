/* oxlint-disable jsx-a11y/no-noninteractive-element-to-interactive-role, jsx-a11y/no-noninteractive-element-interactions -- a table is how ARIA's grid pattern is built */
import { clsx } from "clsx";
import { Columns2, Crown } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useMemo, useState } from "react";
import { groupAlike } from "../../src/core/case/agreement.ts";
import { ORIGINAL, type Rank, testsOfRank } from "../../src/core/case/results.ts";
import { rankingOf } from "../../src/core/case/ranking.ts";
import type { CaseState } from "../../src/core/case/state.ts";
import { counted } from "../../src/core/present/text.ts";
import { winnerOf } from "../../src/core/present/wording.ts";
import type { Proposal } from "../../src/core/record/debate.ts";
import { Button } from "../ui/button.tsx";
import { Empty } from "../ui/placeholder.tsx";
import { useViewer } from "../viewer/context.ts";
import { rowOfMarks } from "./cell-mark.ts";
import { ProposalChip } from "./chips.tsx";
import { GROUP_EDGE, MatrixRow } from "./matrix-row.tsx";

const RANKS: Rank[] = ["required", "reproduction", "upheld", "open", "struck"];
const FIRST_ROWS = 24;
const MOST_COLUMNS = 8;

/** Columns, grouped by behaviour. When it is crowded, the revised, the withdrawn and then the weakest give way. */
function columnsOf(state: CaseState, all: boolean): Proposal[][] {
  const proposals = [...state.proposals.values()];
  const revised = new Set(proposals.map(({ parent }) => parent));
  const winner = state.verdict?.proposalId;
  const best = rankingOf(state)
    .ranked.filter(({ id }) => !revised.has(id))
    .slice(0, MOST_COLUMNS);
  const current = ({ id }: Proposal): boolean =>
    id === winner || best.some((each) => each.id === id);
  const shown = all || proposals.length <= MOST_COLUMNS ? proposals : proposals.filter(current);
  const rivals = shown
    .filter(({ id }) => id !== ORIGINAL)
    .toSorted((first, second) => Number(second.id === winner) - Number(first.id === winner));
  const original = state.proposals.get(ORIGINAL);
  return [...(original ? [[original]] : []), ...groupAlike(state, rivals)];
}

const ARROWS: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** The body is one tab stop, and the arrow keys move within it. */
function moveFocus(event: KeyboardEvent<HTMLTableSectionElement>): void {
  const step = ARROWS[event.key];
  const cell = (event.target as HTMLElement).closest<HTMLTableCellElement>("td, th");
  const row = cell?.closest("tr");
  if (!step || !cell || !row) return;
  event.preventDefault();
  const next =
    event.currentTarget.rows[row.sectionRowIndex + step[0]]?.cells[cell.cellIndex + step[1]];
  next?.querySelector("button")?.focus();
}

export function Matrix(): ReactNode {
  const { state, inspect } = useViewer();
  const [allRows, setAllRows] = useState(false);
  const [allColumns, setAllColumns] = useState(false);
  const groups = useMemo(() => columnsOf(state, allColumns), [state, allColumns]);
  const columns = groups.flat();
  const tests = RANKS.flatMap((rank) => testsOfRank(state, rank));
  const rows = allRows ? tests : tests.slice(0, FIRST_ROWS);
  const marks = rows.map((test) => rowOfMarks(state, columns, test));
  const legend = new Map(marks.flat().map((mark) => [mark.word, mark]));
  const edges = new Set(groups.map((group) => group[0]?.id));
  const [first, second] = groups.length > 1 ? groups.map((group) => group[0]) : columns;
  const winner = state.verdict && winnerOf(state, state.verdict);

  return (
    <section aria-label="Evidence">
      <div className="mb-2 flex h-8 items-center justify-between">
        <h2 className="font-serif text-xl">The evidence</h2>
        {first && second && (
          <Button
            look="quiet"
            icon={Columns2}
            onClick={() => inspect({ proposalId: first.id, rivalId: second.id })}
          >
            Compare
          </Button>
        )}
      </div>
      {tests.length === 0 ? (
        <Empty>
          {state.status === "open"
            ? "Each proposal’s result on each test will appear here."
            : "No tests were run in this case."}
        </Empty>
      ) : (
        <div className="card relative overflow-x-auto">
          <table
            role="grid"
            aria-label="Proposals by tests"
            className="w-full border-separate border-spacing-0 text-xs"
          >
            <thead>
              <tr>
                <th
                  rowSpan={2}
                  scope="col"
                  className="eyebrow sticky left-0 z-1 w-full bg-card px-3 py-2.5 text-left align-bottom"
                >
                  {counted(tests.length, "test")}
                </th>
                {groups.map((group) => (
                  <GroupHeader key={group[0]?.id} group={group} />
                ))}
              </tr>
              <tr>
                {columns.map(({ id }) => (
                  <th
                    key={id}
                    scope="col"
                    className={clsx("px-1 pb-2 align-bottom", edges.has(id) && GROUP_EDGE)}
                  >
                    {id === winner && (
                      <Crown
                        aria-hidden={false}
                        aria-label="Winner"
                        className="mx-auto mb-0.5 size-3.5 text-brass"
                      />
                    )}
                    <ProposalChip id={id} />
                  </th>
                ))}
              </tr>
            </thead>
            <tbody onKeyDown={moveFocus}>
              {rows.map((test, index) => (
                <MatrixRow
                  key={test.id}
                  test={test}
                  columns={columns}
                  marks={marks[index] ?? []}
                  edges={edges}
                  tabStop={index === 0}
                />
              ))}
            </tbody>
          </table>
        </div>
      )}
      <div className="mt-2 flex flex-wrap items-center gap-x-3 gap-y-1 px-1 text-xs text-muted">
        {[...legend].map(([word, { letter, icon: Icon }]) => (
          <span key={word} className="flex items-center gap-1">
            {letter ? <code className="font-semibold">a,b</code> : <Icon className="size-3.5" />}
            {word}
          </span>
        ))}
      </div>
      <div className="mt-2 flex flex-wrap gap-2">
        {rows.length < tests.length && (
          <Button onClick={() => setAllRows(true)}>Show all {tests.length} tests</Button>
        )}
        {columns.length < state.proposals.size && (
          <Button onClick={() => setAllColumns(true)}>
            Show all {state.proposals.size} proposals
          </Button>
        )}
      </div>
    </section>
  );
}

function GroupHeader({ group }: { group: Proposal[] }): ReactNode {
  if (group.length === 1) return <td aria-hidden className={clsx("h-2", GROUP_EDGE)} />;
  return (
    <th
      colSpan={group.length}
      scope="colgroup"
      title="No test tells these apart"
      className={clsx("px-1.5 pt-1.5 pb-1", GROUP_EDGE)}
    >
      <span className="block text-[0.6875rem] font-medium text-muted">alike</span>
      <span className="block h-1 rounded-t-sm border-x border-t border-edge" />
    </th>
  );
}
