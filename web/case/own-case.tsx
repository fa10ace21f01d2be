import { type ReactNode, useEffect, useSyncExternalStore } from "react";
import { Link } from "wouter";
import type { CaseSummary } from "../../src/core/api/history.ts";
import type { EventList } from "../../src/core/api/shares.ts";
import { clipped } from "../../src/core/present/text.ts";
import { LacksScope, useMay } from "../access/scopes.tsx";
import { useThread } from "../history/use-thread.ts";
import { refreshHistory } from "../server/query-client.ts";
import { ModelNotice } from "../settings/model-notice.tsx";
import { useShares } from "../share/share-links.tsx";
import { DrawerButton } from "../shell/shell.tsx";
import { useTitle } from "../shell/use-title.ts";
import { CaseViewer } from "../viewer/case-viewer.tsx";
import { StandingLabel } from "../labels/standing.tsx";
import { CaseActions } from "./case-actions.tsx";
import { ConnectionLost, NoSuchCase } from "./absence.tsx";
import { CaseFooter } from "./case-footer.tsx";
import { useControls } from "./use-controls.ts";
import { useLiveRecord } from "./use-live-record.tsx";

export function OwnCase({ id, events }: EventList & { id: string }): ReactNode {
  const { record, connection, waitingForModel, socket } = useLiveRecord(`/api/cases/${id}`, events);
  const { status, opening, verdict } = useSyncExternalStore(
    record.subscribe,
    record.snapshot,
  ).state;
  const controls = useControls(id);
  const mayWrite = useMay("write");
  const thread = useThread(id);
  const shares = useShares(id);
  const title = thread.find((entry) => entry.id === id)?.title ?? clipped(opening.message, 80);
  useTitle(title);
  useEffect(refreshHistory, [status]);
  if (connection === "gone") return <NoSuchCase id={id} />;

  const footer = (
    <>
      {connection === "lost" ? <ConnectionLost /> : waitingForModel && <ModelNotice />}
      {mayWrite ? (
        <CaseFooter state={{ status, opening, verdict }} controls={controls} />
      ) : (
        <LacksScope scope="write">steer or follow up a case</LacksScope>
      )}
    </>
  );
  return (
    <>
      {socket}
      <CaseViewer
        record={record}
        title={title}
        controls={mayWrite ? controls : undefined}
        downloads={controls}
        // An abridged link has no message or cell to point at.
        shareUrl={shares.data?.shares.find((link) => !link.isFollowUp || link.withEarlier)?.url}
        leading={<DrawerButton />}
        actions={<CaseActions record={record} title={title} />}
        preface={thread.length > 1 && <ThreadSteps thread={thread} current={id} />}
        footer={footer}
      />
    </>
  );
}

function ThreadSteps({ thread, current }: { thread: CaseSummary[]; current: string }): ReactNode {
  return (
    <nav aria-label="Thread" className="rounded-xl border p-1">
      {thread.map(({ id, title, kind, status, outcome }, index) => (
        <Link
          key={id}
          href={`/cases/${id}`}
          aria-current={id === current ? "page" : undefined}
          className="flex items-center gap-2.5 rounded-lg px-2.5 py-1.5 text-[0.8125rem] text-muted hover:text-ink aria-[current]:bg-card aria-[current]:font-medium aria-[current]:text-ink"
        >
          <span className="tabular-nums">{index + 1}</span>
          <span className="flex-1 truncate">{title}</span>
          <StandingLabel kind={kind} status={status} outcome={outcome} />
        </Link>
      ))}
    </nav>
  );
}
