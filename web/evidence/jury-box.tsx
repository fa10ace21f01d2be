import { clsx } from "clsx";
import { type ReactNode, useMemo, useSyncExternalStore } from "react";
import { type Phase, phaseOf } from "../../src/core/case/phase.ts";
import { backedBy } from "../../src/core/case/leader.ts";
import type { CaseState } from "../../src/core/case/state.ts";
import { duration } from "../../src/core/present/quantities.ts";
import { seatName } from "../../src/core/present/wording.ts";
import type { Seat } from "../../src/core/record/debate.ts";
import { useViewer } from "../viewer/context.ts";
import { Avatar } from "../labels/roles.tsx";
import { ProposalChip } from "./chips.tsx";

function phasesOf(state: CaseState, current: Phase): Phase[] {
  const { kind } = state;
  const { asks } = state.opening.intake;
  const runs = asks === "code";
  const debates = (runs || asks === "question") && state.seats.length > 0;
  const proposes = debates && kind.writes !== "nothing";
  const applies: Record<Phase, boolean> = {
    intake: true,
    reproduce: runs && kind.reproducesBug === true,
    plan: runs && proposes && state.seats.some(({ role }) => role === "architect"),
    propose: proposes,
    check: runs,
    debate: debates,
    vote: debates && kind.judges !== "change",
    verdict: true,
  };
  return (Object.keys(applies) as Phase[]).filter((stage) => applies[stage] || stage === current);
}

export function StageName(): ReactNode {
  const { state } = useViewer();
  return <span className="eyebrow pr-1">{phaseOf(state)}</span>;
}

export function JuryBox(): ReactNode {
  const { state } = useViewer();
  const current = useMemo(() => phaseOf(state), [state]);
  const stages = phasesOf(state, current);
  const { usage, budget } = state;
  const pending = [...state.turns.values()].filter(({ progress }) => progress === "pending");

  return (
    <section aria-label="Jury box">
      <div className="mb-2 flex items-baseline justify-between gap-3">
        <h2 className="font-serif text-xl">The jury</h2>
        <p className="text-xs text-muted tabular-nums">
          {usage.modelCalls} of {budget.calls} calls
          {state.spentMs > 0 && ` · ${duration(state.spentMs)}`}
        </p>
      </div>
      <div className="card overflow-hidden">
        <ol aria-label="Stages" className="flex gap-1 border-b px-3 pt-3 pb-2">
          {stages.map((stage, index) => (
            <li
              key={stage}
              aria-current={stage === current ? "step" : undefined}
              className={clsx(
                "min-w-0 flex-auto truncate text-[0.6875rem] capitalize",
                stage === current ? "shrink-0 font-semibold" : "text-muted",
              )}
            >
              <span
                className={clsx(
                  "mb-1.5 block h-1 rounded-full",
                  index <= stages.indexOf(current) ? "bg-bench" : "bg-line",
                  stage === current && state.status === "open" && "animate-pulse",
                )}
              />
              {stage}
            </li>
          ))}
        </ol>
        {state.seats.length === 0 && (
          <p className="p-3 text-muted">There are no jurors, because no model is connected.</p>
        )}
        <ul
          aria-label="Jurors"
          className="grid grid-cols-[repeat(auto-fill,minmax(8rem,1fr))] gap-x-2 gap-y-3 p-3 empty:hidden"
        >
          {state.seats.map((seat) => (
            <Juror
              key={seat.id}
              seat={seat}
              turnId={pending.find((turn) => turn.seat === seat.id)?.id}
            />
          ))}
        </ul>
      </div>
    </section>
  );
}

function Juror({ seat, turnId }: { seat: Seat; turnId?: string }): ReactNode {
  const { state, record } = useViewer();
  const speaking = useSyncExternalStore(record.subscribe, () =>
    Boolean(record.speechOf(turnId ?? "")?.text),
  );
  const backed = backedBy(state, seat.id);
  const busy = speaking ? "Speaking" : "Thinking";
  const called = [...state.turns.values()].some((turn) => turn.seat === seat.id);
  const done = called ? "Done" : "Not needed";
  const idle = state.status === "closed" ? done : "Waiting";

  return (
    <li title={seat.model} className="flex items-center gap-2">
      <Avatar
        author={seat.id}
        className={clsx(
          turnId && "outline-2 outline-offset-1",
          turnId && !speaking && "outline-dotted",
        )}
      />
      <div className="min-w-0">
        <div className="truncate text-[0.8125rem] leading-4.5 font-medium">{seatName(seat.id)}</div>
        <div className="flex h-5 items-center gap-1 text-xs whitespace-nowrap text-muted">
          {turnId && <span className="font-medium text-ink">{busy}</span>}
          {!turnId && !backed && idle}
          {backed && (
            <>
              <span className={turnId && "sr-only"}>Backs</span> <ProposalChip id={backed.id} />
            </>
          )}
        </div>
      </div>
    </li>
  );
}
