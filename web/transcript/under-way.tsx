import { type ReactNode, useSyncExternalStore } from "react";
import { runningSentence } from "../../src/core/present/checks.ts";
import { thinkingSentence } from "../../src/core/present/turns.ts";
import { Spinner } from "../ui/button.tsx";
import { useViewer } from "../viewer/context.ts";

/** Work that has nothing to show yet. One line, so that whoever is speaking stays in view. */
export function UnderWay(): ReactNode {
  const { state, record } = useViewer();
  const turns = [...state.turns.values()].filter(({ progress }) => progress === "pending");
  const checks = [...state.checks.values()].filter(({ progress }) => progress === "pending");
  const jurors = useSyncExternalStore(record.subscribe, () =>
    thinkingSentence([
      ...new Set(turns.filter(({ id }) => !record.speechOf(id)).map(({ seat }) => seat)),
    ]),
  );
  const text = `${jurors} ${runningSentence(checks)}`.trim();
  return (
    <p className="flex min-h-10 gap-3 pt-2.5 text-[0.8125rem] leading-6 text-muted">
      {text && <Spinner className="mx-2 mt-1" />}
      {text}
    </p>
  );
}
