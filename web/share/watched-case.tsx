import { type ReactNode, useEffect } from "react";
import type { SharedCase } from "../../src/core/api/shares.ts";
import { moment } from "../../src/core/present/quantities.ts";
import { ConnectionLost, LinkEnded } from "../case/absence.tsx";
import { useLiveRecord } from "../case/use-live-record.tsx";
import { ExportMenu } from "../export/export-menu.tsx";
import { save } from "../shell/saved.ts";
import { useTitle } from "../shell/use-title.ts";
import { shareKey } from "../viewer/evidence-link.tsx";
import { ReadOnlyCase } from "./read-only-case.tsx";

export function WatchedCase({ path, shared }: { path: string; shared: SharedCase }): ReactNode {
  const { title, expiresAt } = shared;
  const { record, connection, socket } = useLiveRecord(path, shared.events);
  useTitle(connection === "gone" ? undefined : title);
  useEffect(() => void save("localStorage", shareKey(shared.case.id), location.pathname), [shared]);
  if (connection === "gone") return <LinkEnded />;
  return (
    <>
      {socket}
      <ReadOnlyCase
        record={record}
        title={title}
        caption={`Shared from Code Jury, read-only${expiresAt ? `, until ${moment(expiresAt)}` : ""}`}
        actions={<ExportMenu record={record} title={title} />}
        notice={connection === "lost" && <ConnectionLost />}
      />
    </>
  );
}
