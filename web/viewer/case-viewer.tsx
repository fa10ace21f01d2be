import { clsx } from "clsx";
import { History } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useState, useSyncExternalStore } from "react";
import { EvidencePanel } from "../evidence/evidence-panel.tsx";
import { StageName } from "../evidence/jury-box.tsx";
import { IconButton } from "../ui/button.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { Segments } from "../ui/segments.tsx";
import { StandingLabel } from "../labels/standing.tsx";
import { readAnchor } from "./anchor.tsx";
import { CaseRecord } from "./case-record.ts";
import { Conversation } from "./conversation.tsx";
import { type Controls, type Downloads, ViewerContext, type EvidenceTarget } from "./context.ts";
import { Timeline } from "./timeline.tsx";

const EvidenceDialog = onDemand(
  async () => (await import("../evidence/evidence-dialog.tsx")).EvidenceDialog,
);

interface CaseViewerProps {
  record: CaseRecord;
  title: string;
  controls?: Controls;
  downloads?: Downloads;
  shareUrl?: string;
  /** Before and after the title. */
  leading: ReactNode;
  actions?: ReactNode;
  /** Above and below the conversation. */
  preface?: ReactNode;
  footer?: ReactNode;
}

const PANES = { debate: { label: "Debate" }, evidence: { label: "Jury and evidence" } };

/** The one view of a case: live, reloaded, replayed, shared or exported. */
export function CaseViewer(props: CaseViewerProps): ReactNode {
  const [pane, setPane] = useState<keyof typeof PANES>("debate");
  const [anchor, setAnchor] = useState(() => readAnchor(location.hash));
  const [replayAt, setReplayAt] = useState<number>();
  const replaying = replayAt !== undefined;
  const record = useMemo(
    () => (replayAt ? new CaseRecord(props.record.events.slice(0, replayAt)) : props.record),
    [props.record, replayAt],
  );
  const { state, entries } = useSyncExternalStore(record.subscribe, record.snapshot);

  useEffect(() => {
    const follow = (): void => setAnchor(readAnchor(location.hash));
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);

  const controls = replaying ? undefined : props.controls;
  const { shareUrl } = props;
  const { abridged } = state.opening;
  const owned = props.downloads !== undefined;
  const downloads = replaying ? undefined : props.downloads;
  const viewer = useMemo(() => {
    const inspect = (inspected: EvidenceTarget): void => setAnchor({ inspected });
    return { state, record, owned, controls, downloads, shareUrl, inspect };
  }, [state, record, owned, controls, downloads, shareUrl]);

  return (
    <ViewerContext value={viewer}>
      <div className="@container flex min-h-0 flex-1 flex-col">
        <header className="flex h-14 shrink-0 items-center gap-1.5 border-b px-3 lg:px-5">
          {props.leading}
          <div className="flex min-w-0 flex-1 flex-col px-1 @2xl:flex-row @2xl:items-center @2xl:gap-3">
            <h1 title={props.title} className="truncate font-medium">
              {props.title}
            </h1>
            <output aria-label="Status" className="flex">
              {replaying ? (
                <span className="eyebrow">Replay</span>
              ) : (
                <StandingLabel
                  kind={state.opening.intake.kind}
                  status={state.status}
                  outcome={state.verdict?.outcome}
                />
              )}
            </output>
          </div>
          {state.status !== "open" && !replaying && !abridged && (
            <IconButton label="Replay" icon={History} onClick={() => setReplayAt(1)} />
          )}
          {props.actions}
        </header>
        {!abridged && (
          <div className="flex items-center justify-between border-b px-3 py-1.5 @4xl:hidden">
            <Segments label="View" choices={PANES} value={pane} onChange={setPane} />
            <StageName />
          </div>
        )}
        <div className="relative flex min-h-0 flex-1">
          <div
            className={clsx(
              "flex min-w-0 flex-1 flex-col",
              pane === "evidence" && "@max-4xl:invisible",
            )}
          >
            <Conversation entries={entries} target={anchor.message} preface={props.preface} />
            {!replaying && props.footer && (
              <div className="mx-auto w-full max-w-3xl space-y-2 px-3 pb-3 sm:px-6 sm:pb-4">
                {props.footer}
              </div>
            )}
          </div>
          {!abridged && (
            <section
              aria-label="Jury and evidence"
              className={clsx(
                "absolute inset-0 overflow-y-auto bg-well @4xl:relative @4xl:w-[40%] @4xl:max-w-160 @4xl:border-l",
                pane === "debate" && "@max-4xl:hidden",
              )}
            >
              <EvidencePanel />
            </section>
          )}
        </div>
        {replaying && (
          <Timeline events={props.record.events} position={replayAt} onMove={setReplayAt} />
        )}
      </div>
      {anchor.inspected && (
        <EvidenceDialog inspected={anchor.inspected} onClose={() => setAnchor({})} />
      )}
    </ViewerContext>
  );
}
