import { type ReactNode, useSyncExternalStore } from "react";
import type { CheckState } from "../../src/core/case/state.ts";
import { listed } from "../../src/core/present/text.ts";
import { seatName } from "../../src/core/present/wording.ts";
import { proposalName } from "../evidence/chips.tsx";
import { Spinner } from "../ui/button.tsx";
import { useCourt } from "../viewer/court.ts";

const MOST_NAMES = 3;
const SANDBOX_WORK: Record<CheckState["type"], string> = {
  validate: "checking",
  search: "searching for an input that separates the proposals",
  reproduce: "trying to reproduce the bug",
  compare: "running the change beside the original",
  reach: "tracing which changed lines the tests run",
  measure: "measuring the proposals against the original",
  assess: "planting faults for the tests to catch",
  baseline: "running the project’s tests",
  locate: "looking through the project",
};

function thinking(seats: string[]): string {
  if (seats.length === 0) return "";
  const names = seats.length > MOST_NAMES ? `${seats.length} jurors` : listed(seats.map(seatName));
  return `${names} ${seats.length === 1 ? "is" : "are"} thinking.`;
}

function running(checks: CheckState[]): string {
  const [first] = checks;
  if (!first) return "";
  const checked = new Set(checks.flatMap(({ proposalIds }) => proposalIds.map(proposalName)));
  const object = first.type === "validate" ? ` ${listed([...checked])}` : "";
  return `The sandbox is ${SANDBOX_WORK[first.type]}${object}.`;
}

/** Work that has nothing to show yet. One line, so that whoever is speaking stays in view. */
export function UnderWay(): ReactNode {
  const { state, record } = useCourt();
  const turns = [...state.turns.values()].filter(({ progress }) => progress === "pending");
  const checks = [...state.checks.values()].filter(({ progress }) => progress === "pending");
  const jurors = useSyncExternalStore(record.subscribe, () =>
    thinking([...new Set(turns.filter(({ id }) => !record.speechOf(id)).map(({ seat }) => seat))]),
  );
  const text = `${jurors} ${running(checks)}`.trim();
  return (
    <p className="flex min-h-10 gap-3 pt-2.5 text-[0.8125rem] leading-6 text-muted">
      {text && <Spinner className="mx-2 mt-1" />}
      {text}
    </p>
  );
}
